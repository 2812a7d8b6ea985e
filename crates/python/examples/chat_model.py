"""Ranks a chat model at 2048, through the OpenAI-compatible protocol, and keeps every exchange.

    python crates/python/examples/chat_model.py http://localhost:8080/v1 MODEL --games 3

The key, if the server wants one, is taken from OPENAI_API_KEY. After an interruption, the same command keeps the
finished games and starts the unfinished one again.
"""

import argparse
import json
import os
import time
import urllib.error
import urllib.request
from pathlib import Path

import twenty48

RULES = (
    "You are playing 2048. A move slides every tile up, down, left or right, and two equal tiles that meet merge. "
    "Then a 2 or a 4 appears. A move that changes nothing is illegal. Score as much as you can. "
    "Think briefly, and end with a line such as 'Move: left'."
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("url", help="the server's address, up to and with /v1")
parser.add_argument("model")
parser.add_argument("--games", type=int, default=3)
parser.add_argument("--out", type=Path, default=Path("chat-games"), help="for the transcript, records and results")
options = parser.parse_args()
options.out.mkdir(parents=True, exist_ok=True)
messages: list[dict[str, str]] = []


def complete() -> str:
    body = json.dumps({"model": options.model, "messages": messages}).encode()
    request = urllib.request.Request(options.url.rstrip("/") + "/chat/completions", body)
    request.add_header("Content-Type", "application/json")
    if key := os.environ.get("OPENAI_API_KEY"):
        request.add_unredirected_header("Authorization", f"Bearer {key}")
    for seconds in (1, 4, 15, 60, 240):
        try:
            with urllib.request.urlopen(request, timeout=600) as response:
                return str(json.load(response)["choices"][0]["message"]["content"] or "")
        except urllib.error.HTTPError as error:
            if error.code != 429 and error.code < 500:
                raise
            time.sleep(seconds)
    raise TimeoutError("the server is still busy")


def chat(board: twenty48.Board) -> str:
    """The arena finds the move in the model's answer. If there is no legal one, it shows the same board again."""
    question = "The board, with 0 for an empty cell:\n" + "\n".join(" ".join(map(str, row)) for row in board.tiles)
    if messages and messages[1]["content"] == question:
        messages.append({"role": "user", "content": "That was not a legal move. Choose another."})
    else:
        messages[:] = [{"role": "system", "content": RULES}, {"role": "user", "content": question}]
    messages.append({"role": "assistant", "content": complete()})
    with (options.out / "transcript.jsonl").open("a", encoding="utf-8") as transcript:
        print(json.dumps({"model": options.model, "messages": messages}), file=transcript)
    return messages[-1]["content"]


results = options.out / "results.jsonl"
print(twenty48.arena(chat, options.games, name=options.model, on_illegal="retry", records=options.out, results=results))

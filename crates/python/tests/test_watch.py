import subprocess
import sys
import webbrowser

import twenty48

# Ends while its function is in the middle of a call.
BUSY_AT_EXIT = """
import json, sys, threading, time, urllib.request, twenty48

called = threading.Event()

def endless(board):
    called.set()
    while True:
        pass

class SlowToGo:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)

def post(request):
    body, headers = json.dumps(request).encode(), {"Content-Type": "application/json"}
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return json.load(opener.open(urllib.request.Request(page.url + "api", body, headers)))

page = twenty48.watch(endless, open_browser=False, block=False)
think = {"position": post({"start": {"seed": "1"}})["position"], "player": "guest", "settings": []}
threading.Thread(target=post, args=[{"think": think}], daemon=True).start()
assert called.wait(60)
# It lets the other threads run while Python is ending.
sys.modules["slow_to_go"] = SlowToGo()
"""


def test_python_ends_cleanly_in_the_middle_of_a_call():
    ended = subprocess.run([sys.executable, "-c", BUSY_AT_EXIT], capture_output=True, text=True, timeout=120)
    assert ended.returncode == 0, ended.stderr


def test_a_tab_is_opened_unless_one_is_taken_over(monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)

    def tabs_after(**options):
        return twenty48.watch(print, block=False, **options), len(opened)

    (first, tabs), (second, same_tabs) = tabs_after(), tabs_after()
    assert (tabs, same_tabs, second.url) == (1, 1, first.url)
    third, tabs = tabs_after(open_browser=True)
    third.close()
    fourth, tabs_after_closing = tabs_after()
    fourth.close()
    assert (tabs, tabs_after_closing) == (2, 3)


def test_every_script_gets_the_same_address():
    script = "import twenty48; print(twenty48.watch(print, open_browser=False, block=False).url)"
    urls = [subprocess.check_output([sys.executable, "-c", script], text=True).split()[-1] for _ in range(2)]
    assert urls[0] == urls[1]

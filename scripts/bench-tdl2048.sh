#!/usr/bin/env bash
# Usage: scripts/bench-tdl2048.sh BINARY [MINUTES]. Measures the trainer and the network player beside a ready
# binary of moporgic/TDL2048, on one thread each. The two train at the same time, so they meet the same machine.
set -euo pipefail
peer=$(realpath "$1") minutes=${2:-10}
ours=$(realpath "${TWENTY48:-$(dirname "$0")/../target/release/twenty48}")
work=${WORK:-$(mktemp -d)}
[ -n "${WORK:-}" ] || trap 'rm -r "$work"' EXIT
cd "$work"

# The peer stops after a number of games, so it trains in slices. Only its own count of training time is added up.
train_peer() {
  local milliseconds=0 load=()
  while [ "$milliseconds" -lt $((minutes * 60000)) ]; do
    "$peer" -n 4x6patt -t 5x1000 "${load[@]}" -o peer.w >>peer.log
    load=(-i peer.w)
    milliseconds=$(awk '/ops$/ { sum += $2 } END { print sum }' peer.log)
  done
}
peer_speed() { awk '/ops$/ { time += $2; moves += $2 * $3 } END { printf "%.0f moves a second for %.0f s\n", moves / time, time / 1000 }' "$1"; }
peer_play() { "$peer" -n 4x6patt -i peer.w -s 1 "$@" | tee play.log | grep -E '^(summary|total)' | tail -n 2; }
our_play() { "$ours" arena --threads 1 --set tables=0 --seed 5000000 "$@" | grep -E '^(Games|Mean|Speed)'; }

# Runs two commands by turns, so that a slow spell of the machine hits both. Each prints its moves a second.
by_turns() {
  for _ in 1 2 3 4 5; do
    theirs=$("$1")
    awk -v theirs="$theirs" -v ours="$("$2")" 'BEGIN { printf "ratio %.2f: %.0f moves a second against %.0f\n", ours / theirs, ours, theirs }'
  done | sort
}
field() { grep -o "\"$1\":[0-9.e]*" | head -n 1 | cut -d : -f 2; }
our_rate() { local report && report=$(cat) && awk "BEGIN { print $(field moves <<<"$report") / $(field seconds <<<"$report") }"; }

peer_trains() { "$peer" -n 4x6patt -t 30x1000 >plain.log && peer_speed plain.log | cut -d ' ' -f 1; }
we_train() {
  local moves
  moves=$(awk '/ops$/ { moves += $2 * $3 / 1000 } END { printf "%.0f", moves }' plain.log)
  "$ours" train --out plain --plain --patterns 4x6 --threads 1 --moves "$moves" --json 2>plain.err | our_rate
  rm plain
}
peer_plays_greedily() { peer_play -e 1x3000 | awk '/^summary/ { print $3 + 0 }'; }
we_play_greedily() { "$ours" arena --threads 1 --set tables=0 --seed 5000000 --weights peer.w --depth 1 --games 3000 --json | our_rate; }

echo "== Plain TD with the four 6-tuples, from nothing"
by_turns peer_trains we_train

echo "== Our defaults on one thread and on two"
"$ours" train --out one --threads 1 --moves 60M --json
"$ours" train --out two --threads 2 --moves 60M --json

echo "== Each program's defaults for $minutes minutes, then greedy play"
train_peer &
"$ours" train --out ours --threads 1 --minutes "$minutes" --json
wait $!
peer_speed peer.log
peer_play -e 1x3000
our_play --weights ours --depth 1 --games 1000

echo "== The peer's weights in both programs"
our_play --weights peer.w --depth 1 --games 3000
by_turns peer_plays_greedily we_play_greedily
peer_play -e 1x40 -d 3p
our_play --weights peer.w --depth 3 --games 40

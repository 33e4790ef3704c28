#!/usr/bin/env bash
# SPIN checks the exported models. Its verdicts must be ours, and so must its count of states.
# needs: spin gcc graphviz
set -euo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# pan exits 0 whatever it finds, and prints "errors: 0" after a search that was cut short.
spin_verdict() {
  rm -f pan pan.c
  # The model's first comment gives SPIN's options.
  read -ra options < <(sed -n 's/^ \* *spin \(.*\) model.pml.*/\1/p' model.pml)
  spin "${options[@]}" model.pml >&2
  gcc -O0 -w -DNOREDUCE -DNOFAIR -o pan pan.c
  ./pan -a -m1000000 -w18 > pan.out
  if grep -q 'max search depth too small\|fits_32_bits\|within_limits' pan.out; then echo unknown
  elif grep -q 'assertion violated' <(grep '^pan:' pan.out); then echo illegal
  elif grep -q 'acceptance cycle' <(grep '^pan:' pan.out); then echo escapes
  elif grep -q 'errors: 0' pan.out && ! grep -q 'Search not completed' pan.out; then echo captures
  else echo unknown; fi
}

compare() {
  local expected=$1 ours theirs states
  shift
  ours=$("$GHOSTCHECK" verify --json --quiet "$@" || true)
  "$GHOSTCHECK" export --format promela --quiet "$@" > model.pml
  theirs=$(spin_verdict)
  echo "$*: $theirs"
  [[ $theirs == "$expected" && $ours == *"\"verdict\":\"$expected\""* ]] || { cat pan.out; exit 1; }
  if [[ $expected == captures ]]; then
    # SPIN also stores the state before the start, and the one where games end.
    states=$(($(awk '/states, stored/ { print $1 }' pan.out) - 2))
    [[ $ours == *"\"states\":$states,"* ]] || { echo "SPIN counts $states states: $ours"; exit 1; }
  fi
}

printf '%s\n' '#######' '#..#..#' '##...##' '#######' > maze.txt
printf '%s\n' "$(printf '#%.0s' {1..104})" "#G$(printf '.%.0s' {1..101})#" "$(printf '#%.0s' {1..104})" > corridor.txt
cat > loops.py <<'PYTHON'
red = Ghost()
turns: range(-2, 3) = -2


def move():
    global turns
    total = 0
    for step in range(turns, 3):
        if step == 1:
            continue
        total += step * pacman.x // -3 % 5
    if turns < 2:
        turns += 1
    if total % 2 == 0 or turns == 2:
        red.x += sign(pacman.x - red.x)
PYTHON

compare captures "$root/verify/bands.py" grid:8x8
compare captures pivot grid:4x3
compare captures torus torus:3x3
compare captures bands grid:5x4 --start any --pacman-must-move
compare captures chaser maze.txt
compare captures loops.py grid:5x1
compare captures "$root/tests/fixtures/attempts/look_ahead.py" grid:3x3
compare captures "$root/tests/fixtures/attempts/first_that_helps.py" grid:3x3
compare captures "$root/tests/fixtures/attempts/phases.py" grid:3x3
compare captures "$root/tests/fixtures/attempts/wall.py" grid:3x3
compare escapes "$root/tests/fixtures/attempts/ambush.py" grid:3x3
# Its table of distances has 10,404 values.
compare captures chaser corridor.txt
compare escapes bands_archive grid:4x4
compare escapes cylinder_printed cylinder:3x3
compare escapes bands grid:5x5 --pacman-speed 2
compare escapes chaser petersen
compare illegal bands_printed grid:8x5
compare illegal staircase grid:2x2 --lazy

refusal=$("$GHOSTCHECK" export ambush grid:3x3 --format promela 2>&1 || true)
[[ $refusal == *'Promela has no floats'* ]]

"$GHOSTCHECK" export bands_archive grid:4x4 --format dot --quiet | dot -Tsvg | grep -c '>ε<' | grep -x 52

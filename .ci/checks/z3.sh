#!/usr/bin/env bash
# z3 confirms the obligations of proofs for every size, and finds the fault in tampered ones. pdflatex sets a proof.
# needs: z3 texlive-latex-base texlive-pictures
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

confirm() {
    "$GHOSTCHECK" prove "$@" --smtlib "$work/proof.smt2" >/dev/null
    local queries answers
    queries=$(grep -c '(check-sat)' "$work/proof.smt2")
    answers=$(z3 "$work/proof.smt2" | sort | uniq -c | xargs)
    if [ "$answers" != "$queries unsat" ]; then
        echo "z3 does not confirm prove $*: $answers, of $queries queries" >&2
        exit 1
    fi
    echo "prove $*: $answers"
}

# Edits the last proof with the sed script $2, and requires a counterexample to it.
refute() {
    sed -E "$2" "$work/proof.smt2" >"$work/tampered.smt2"
    z3 "$work/tampered.smt2" >"$work/answers"
    if ! grep -qx sat "$work/answers"; then
        echo "z3 finds no fault although $1" >&2
        exit 1
    fi
}

confirm sidestep grid:2..x2..
refute "the board may be one cell wide" 's/\(<= 2 width\)/(<= 1 width)/'
refute "Pac-Man may be caught" 's/^(\(define-fun in[0-9]+ \(\) Bool) .*/\1 true)/'

cat >"$work/ring.py" <<'END'
red = Ghost()
blue = Ghost()
def move():
    red.x += 1
    blue.x -= 1
@never_increases
def lead():
    return (pacman.x - red.x) % width
END
confirm "$work/ring.py" torus:1..x1

confirm staircase grid --latex "$work/proof.tex"
refute "the ranks are reversed" 's/\(<(=?) ([0-9]+) rank0\)/(>\1 \2 rank0)/g'
refute "the ghosts run away" 's/\(- pacman-x (ghost[01]-x)\)/(- \1 pacman-x)/'
refute "a region is left out" 's/^(\(define-fun covered2 \(\) Bool) .*/\1 false)/'
refute "a round counts twice" 's/ 12\) potential\)/ 24) potential)/'
(cd "$work" && pdflatex -halt-on-error -interaction=nonstopmode proof.tex | grep -E 'Output written.*\([12] pages?,')

confirm staircase grid --pacman-must-move
confirm cylinder cylinder
confirm tests/fixtures/nearest.py grid
confirm bands grid
confirm pivot grid

# z3 takes too long over the torus, so there the checker's word stands alone.
"$GHOSTCHECK" prove torus torus --certificate "$work/torus.proof" >/dev/null
"$GHOSTCHECK" check "$work/torus.proof"
"$GHOSTCHECK" prove keep_away torus:4..x4.. --certificate "$work/survival.proof" >/dev/null
"$GHOSTCHECK" check "$work/survival.proof"

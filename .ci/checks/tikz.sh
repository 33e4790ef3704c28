#!/usr/bin/env bash
# Each kind of figure must compile with pdflatex to one page, alone and inside a paper, and its SVG must render.
# needs: texlive-latex-base texlive-pictures librsvg2-bin
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

compile() {
  pdflatex -interaction=batchmode -halt-on-error "$1.tex" > /dev/null || { tail -30 "$1.log"; exit 1; }
  if grep 'Missing character\|Overfull' "$1.log"; then exit 1; fi
  grep "Output written on $1.pdf ($2" "$1.log"
}

figure() {
  local name=$1
  shift
  "$GHOSTCHECK" verify --quiet --svg "$name.svg" --tikz "$name.tex" "$@" > /dev/null || [[ $? == 1 ]]
  rsvg-convert "$name.svg" --output "$name.png"
  compile "$name" '1 page,'
}

cat > 'greedy_#1.py' <<'PYTHON'
rouge_é = Ghost()
mood = "50% & {calm}"

def move():
    global mood
    mood = "$\\x^2~"
    for cell in neighbours(rouge_é):
        if distance(cell, pacman) < distance(rouge_é, pacman):
            rouge_é.cell = cell
            break
PYTHON
printf '%s\n' '\end{x} a_b' 'a_b R&D%' 'R&D% Nîmes' 'Nîmes 東京' '東京 <β|ß>' '<β|ß> \end{x}' > 'names_$.txt'
printf '%s\n' '#######' '#.....#' '..###..' '#.....#' '#######' > maze.txt

figure escape bands_archive grid:4x4
figure illegal bands_printed grid:8x5
figure chase pivot grid:12x12 --start '1,1 12,1'
figure torus torus_printed torus:4x4
figure plane torus_printed plane:3x3
figure caught keep_away torus:3x3
figure hiding sidestep grid:3x1
figure maze 'greedy_#1.py' maze.txt --wrap
figure names 'greedy_#1.py' 'names_$.txt' --input-format edges --header-rows 0

cat > paper.tex <<'LATEX'
\documentclass{article}
\usepackage{tikz}
\begin{document}
\begin{figure}[h]\centering\input{escape}\caption{An escape.}\end{figure}
\noindent\resizebox{\linewidth}{!}{\input{names}}
\newpage The paper goes on.
\end{document}
LATEX
compile paper '[23] pages,'

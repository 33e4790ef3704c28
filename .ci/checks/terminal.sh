#!/usr/bin/env bash
# Plays by keys in a real terminal, which must be as it was after a quit, after Ctrl-C and after a time-out.
# needs: tmux
set -euo pipefail
work=$(mktemp -d)
terminal() { tmux -u -S "$work/socket" "$@"; }
trap 'terminal kill-server; rm -rf "$work"' EXIT
terminal -f /dev/null new-session -d -x 100 -y 30 -c "$work" 'bash --norc'

shows() {
  for _ in {1..200}; do
    [[ $(terminal capture-pane -p) == *"$1"* ]] && return
    sleep 0.1
  done
  terminal capture-pane -p
  echo "the terminal does not show: $1"
  exit 1
}

begin() {
  terminal send-keys "clear; was=\$(stty -g); '$GHOSTCHECK' play $*; code=\$?; [[ \$(stty -g) == \$was ]] && echo restored-\$code" Enter
}

ends_with() {
  shows "restored-$1"
  [[ $(terminal display-message -p '#{alternate_on} #{cursor_flag} #{wrap_flag}') == '0 1 1' ]]
  echo "restored, with exit code $1"
}

begin bands_archive grid:4x4
shows 'Choose your start'
terminal send-keys Right Up Space '?'
shows 'From there you can last for ever'
terminal send-keys a u w j
shows 'Round 3'
terminal send-keys Up
shows 'You escape'
terminal send-keys q
ends_with 0

begin petersen --ghosts 2
shows 'Choose your start'
terminal send-keys 6 Enter
shows 'Round 1: your move'
terminal send-keys C-c
ends_with 0

begin sidestep grid:3x3
shows 'Place red'
terminal send-keys Space Left '?'
shows 'he is never caught, whatever you do'
terminal send-keys q
ends_with 0

begin grid:3x3 --timeout 1
ends_with 3

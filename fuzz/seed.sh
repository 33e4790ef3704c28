#!/usr/bin/env bash
# Fills fuzz/corpus with seeds: the project's strategies, claims and arenas, and what ghostcheck itself writes.
# Run it from the repository's root, with $GHOSTCHECK the path of a binary.
set -euo pipefail

count=0
# Stores standard input as a seed of this target.
seed() { mkdir -p "fuzz/corpus/$1" && cat > "fuzz/corpus/$1/seed-$2"; }
texts() {
  local target=$1 text
  shift
  for text in "$@"; do printf '%b' "$text" | seed "$target" $((++count)); done
}

texts board_name grid:2..4x3 8×5 cylinder:3 torus:2x3x4 plane:3x3 path:4 cycle:1..5 complete:4 hypercube:0..3 \
  king:3 queen:2x4 knight:3x4 rook:3 'GP(5,2)' gp:5..9,1..4 petersen dodecahedron heawood robertson \
  grid:18446744073709551615x4294967296
texts start any declared '1,1 2,2' '(1, 1) (3, 2)' '"0";4'

# The first two bytes hold the flags. Each file comes once with its format to be detected, and once with it named.
board() { texts board_file "\x00\x00$2" "\x0$1\x00$2"; }
board 1 '>>graph6<<IheA@GUAo petersen\n:Fa@x^\nC~\n~??CF\n:~~?????Fa@x^\n'
board 2 '1 2\n2 3\n3 1\n7 7\n'
board 2 '# lines\nMetro\nid;source;target;weight\n1;Nord;Opéra;3,5\n2;"Le; Mans";Nord;1\n'
board 2 '4 3\na -- b\nb -> c\n(c, d) {}\n'
board 3 '1: 2 3\n2: 1\n3: 1\n\n1: 2;\n2: 1;\n'
board 3 '{"a": ["b"], "b": ["a"]}\n'
board 4 '0 1 1\n1 0 0\n1 0 0\n\n01\n10\n'
board 4 ',a,b\na,0,1.5\nb,1.5,0\n'
board 4 '[[0, 1], [1, 0]]\n'
board 5 'strict graph G { node [a=b]; a:n -- {b "c" + "d"} -- <x<b>y</b>>; /* z */ subgraph s { 1.5 } }\ndigraph { a -> b }'
board 6 '%%%%%%\n%P.G1%\n . %o \n%%%%%%\n'
board 6 '  █████\n  █S·E█\n  █████\n'
board 7 'type octile\nheight 2\nwidth 3\nmap\n.@.\n.GT\n'
board 8 'c a path\np edge 3 2\ne 1 2\na 2 3 7\n'
board 9 '%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 1\n3 2 0.5\n'
board a '3 2 1\n2 9\n1 9 3 9\n2 9\n'
board b '<graphml><graph edgedefault="directed"><node id="a"/><node id="b"/><edge source="a" target="b"/></graph></graphml>'
board c 'graph [ node [ id 0 label "&#238;" ] node [ id 1 x [ y 1 ] ] edge [ source 0 target 1 ] ]'
board d '{"nodes": [{"id": [0, 1]}, {"id": "b"}], "links": [{"source": [0, 1], "target": "b"}]}'
for file in tests/fixtures/boards/*; do { printf '\x00\x00'; cat "$file"; } | seed board_file $((++count)); done
texts board_file '\x00\x00\xff\xfe1\x00 \x002\x00\r\x00\n\x00' '\x80\x00title\n3\n1 2\n' '\x20\x03#.é\n...\n'

# The first byte picks the board.
for file in verify/*.py verify/lemmas/*.py; do
  { printf '%b' "\x0$((count % 2))"; sed '/^""".*"""$/d; /^"""/,/"""$/d; /^ *#/d' "$file"; } | seed strategy $((++count))
done
for choice in 0 1 2 3; do
  texts strategy "\x0$choice"'a, b = team = [Ghost(), Ghost()]\nn: range(-1, 3) = 0\nmode = "go"\nwho = None
def step(g, to=pacman):\n for c in neighbours(g):\n  if distance(c, to) < distance(g, to): return c\n else: return g.cell
def move():\n global n, mode, who\n for i in range(n, 2, 1):\n  team[i].cell = step(team[i])\n  if i: break
 n = (n * 7 - 3) // 2 % 3\n who = a if who is None else None\n mode = ("go", "stop")[n in (1, 2)]\n assert 0 <= n < 3
@never_increases\ndef far(): return max(len(neighbours(a)), abs(n), min((1, 2) + (n,) * 2))\n'
done

certify() {
  local file
  file=$(mktemp)
  "$GHOSTCHECK" "$@" --certificate "$file" > /dev/null || (($? == 1))
  gzip -dc < "$file" | seed certificate $((++count))
  rm "$file"
}
small='red = Ghost()\ndef move():\n red.x += sign(pacman.x - red.x)\n if red.x == pacman.x: red.y = pacman.y\n'
certify verify chaser path:4
certify verify chaser cycle:4
certify verify chaser grid:3x1 --pacman-must-move
certify verify pivot grid:2x3
certify verify - grid:3x3 < <(printf '%b' "$small")
certify solve grid:2x3
certify solve cycle:5 --ghosts 1 --pacman-speed 2
certify solve torus:2x2 --lazy
certify solve - <<< $'1 2\n2 3\n4 5'
certify solve - <<< $'#####\n#P..#\n#.#.#\n#####'
certify prove staircase grid

shards() { for index in 1 2; do "$GHOSTCHECK" "$@" --shard $index/2 || true; done | seed shards $((++count)); }
shards solve cycle:0..4
shards solve cycle:3..6 --count
shards solve cycle:3..6 --count --ghosts 1
shards solve cycle:3..6 --only 2
shards verify chaser grid:1..2

mkdir -p fuzz/corpus/claims
tr -d '/\134' < verify/claims.toml | awk '/^\[\[claim/ {
  close(file); file = "fuzz/corpus/claims/seed-" NR; print "format = 1" > file } file { print > file }'

for file in examples/arenas/*.pg; do
  { cat "$file"; echo '|'; cat examples/arenas/always-x.sol; echo '|0,1'; } | seed arena $((++count))
done
texts arena 'parity 2;\nstart 0;\n0 2 0 1,2 "a";\n1 1 1 1;\n2 0 0 0;\n|paritysol 2;\n0 0 2;\n1 1 1;\n2 0 0;\n|a,1'
texts position '(;GM[1]FF[4]SZ[3:4]PL[W]AB[ba][aa:bb]AW[cc]AE[aa];W[ac];B[cb](;W[])(;W[tt]))' '.B.\nW..\n... b2' \
  '[[0, 1], [-1, 0]]' '0 1 -1/1 0 0' 'B./.W' 4x3 5,3,1 '.o.oo' nim:1,3,5 subtract:1,3..4:10 octal:0.77:12 half:9 \
  euclid:12,7 strip:.o.o LISZ

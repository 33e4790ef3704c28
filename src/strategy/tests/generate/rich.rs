//! Generates strategies that use the whole language, and print what they compute.
//!
//! A file is an expansion of the grammar below, in which `<name>` stands for any line of that rule. Numbers are small,
//! so that ties are common, and `tick` prints, so that the order of evaluation shows.

const GRAMMAR: &str = r#"
int:
red.x
pacman.y
n
(pacman.x - blue.x)
2
-1
tick(<int>)
(<int> + <int>)
(<int> % 3)
((<int> % 3) ** 2)
((<int> % 3) ** (<int> % 3))
(<int> & <int>)
(<int> | 1 ^ <int>)
(~<int> & 3)
((<int> << (<int> % 3)) >> 1)
(<int> >> (<int> % 2))
divmod(<int>, -2)[<bool>]
len(<list>)
len(<set>)
sum(<items>)
sum(<items>, start=<int>)
min(<items>, default=<int>)
max(<items>, key=lambda v: v % 2, default=0)
min(<int>, <int>, key=lambda v: abs(tick(v)))
next(iter(<items>), 7)
next((v for v in <items> if tick(v) > 1), 0)
(<list> or [5])[<int> % 2 - 1]
[0, *<items>].index(0)
<list>.count(<int>)
<dict>.get(<int>, <int>)
STEPS[<text>][<bool>]
(lambda a, b=<int>, *c: a - b + len(c))(*<cell>)
adder(<int>)(<int>)
int(<tame>)
round(<tame>)
math.floor(<tame>)
math.ceil(<tame>)
sign(<float>)
<member>.value
(<int> if <bool> else <int>)
reduce(lambda a, b: a - b, <items>, 1)

bool:
(red.x < pacman.x)
flag
True
(<int> < <int> <= <int>)
(<int> == <float>)
(<float> < <int>)
(<float> >= <float>)
(<int> in <items>)
(<int> in <set>)
(<int> not in <dict>)
(<cell> in neighbours(red))
(<list> == <list>)
(<list> < <list>)
(<cell> <= <cell>)
(<set> <= <set>)
(<set> == <set>)
(<dict> == <dict>)
any(tick(v) > 1 for v in <items>)
all(<items>)
bool(<list>)
(not <any>)
(<bool> & <bool> ^ <bool>)
(<member> is Phase.WAIT)
(<text> < "left")
(last is None)
isinstance(<any>, (int, tuple))

tame:
(pacman.x / 2)
2.5
-0.5
(<int> / 4)
(<tame> + <int> * 0.1)
(<tame> // -0.3)
(<tame> % 0.7)
math.sqrt(abs(<int>))
(abs(<tame>) ** 0.5)
math.hypot(<tame>, <int>)
math.dist(<cell>, <cell>)
round(<tame>, 1)

float:
<tame>
<tame>
math.inf
-0.0
1e16
5e-324
1.7e308
(-<float>)
(<tame> * <tame> - <float>)
(<float> / <int>)
math.hypot(<float>, <float>)
min(<float>, <int>)
math.atan2(<float>, <int>)
float(<int>)

list:
[n, red.x, 1]
xs
ys
[]
[*<items>, <int>]
list(<items>)
[v * 2 for v in <items> if v != <int>]
[a - b for a in <cell> for b in <list>[:2] if a != b]
sorted(<items>)
sorted(<set>)
sorted(<items>, key=lambda v: tick(v) % 2, reverse=<bool>)
(<list> + <list>)
([<int>] * (<int> % 3))
<list>[<int>:]
<list>[:<int>]
<list>[<int>:<int>:-1]
<list>[::2]
<list>[-2:]
(<list> if <bool> else <list>)

items:
<list>
<cell>
range(<int> % 4)
reversed(<list>)
(tick(v) for v in <list>)
(c[0] for c in neighbours(<piece>))
map(abs, <items>)
filter(None, <items>)
(i * v for i, v in enumerate(<items>, 1))
(a - b for a, b in zip(<items>, <list>))
(a - b for a, b in zip(<cell>, <items>))
(a + b for a, b in product(<cell>, <list>[:2]))
(a - b for a, b in permutations(<list>[:3], 2))
(a - b for a, b in combinations(<list>[:3], 2))
chain(<items>, <cell>)
evens(<items>)
<dict>.values()
<dict>

set:
{n, 1}
{<int>, *<items>}
{v % 3 for v in <items>}
{v + 1 for v in {n, red.x}}
(<set> | <set>)
(<set> & <set>)
(<set> - <set>)

dict:
{1: n, 2: 5}
table
{v % 3: v for v in <items>}
{**<dict>, <int>: <int>}
dict(zip(<cell>, <items>))

cell:
red.cell
(1, 2)
(last or pacman.cell)
(<int>, <int>)
STEPS[<text>]
min(neighbours(<piece>), key=lambda c: distance(c, pacman))
max(neighbours(<piece>))
tuple(a + b for a, b in zip(<cell>, <cell>))

piece:
red
pacman
sorted((red, blue), key=lambda g: distance(g, pacman))[<bool>]

text:
"up"
("left" if red.x > 1 else "down")
max(STEPS, key=lambda name: STEPS[name][0] * <int>)
list(STEPS)[<int> % 3]

member:
phase
Phase.WAIT
Phase(<int> % 2 + 1)
list(Phase)[<bool>]

any:
<int>
<bool>
<float>
<list>
<cell>
<dict>
<text>
<member>
None
(<any> or <any>)
(<any> if <bool> else <any>)
[(k, v) for k, v in <dict>.items()]

line:
print(<any>, <any>)
print(<any>, <any>, sep="|")
print(f"{<int>:>3} {<float>:+.2f} {<int>:03d} {n=} {<member>!r} {<member>.name:^7}")
print("%d %s %5.1f" % (<int>, <list>, <tame>), "{} {v!r}".format(<cell>, v=<text>), str(<any>) + "!")
n = <int> % 5
n += (m := <int>) % 2; print(m)
xs = <list>[:3]
xs = ys
xs.append(<int>)
ys += <cell>
ys.sort(key=abs, reverse=<bool>)
xs.insert(<int>, <int>)
xs.reverse()
ys[<int>:<int>] = <cell>
if xs: xs[<int> % 2 - 1] += <int>
if xs: print(xs.pop(<int> % 2 - 1))
if n in ys: ys.remove(n)
if len(ys) > 1: del ys[1]
table[<int> % 3] = <int>
print(table.pop(<int>, None), table.setdefault(1, 9))
a, *b, c = 0, *<items>, 1; print(a, b, c)
flag = <bool>
phase = <member>
last = pacman.cell if <bool> else None
trail = (*trail, sign(<int>))[-2:]
counts[<bool>] = <int> % 2
print(xs[<int>], <int> / <int>, min(<items>), table[<int>])
if <bool>:¶→<line>¶else:¶→<line>
if <bool>: maybe = <int>¶if <bool>: print(maybe)
for w in <list>[:3]:¶→if <bool>: continue¶→<line>¶→if w > <int>: break¶else:¶→print("all")
for w in ys:¶→if w == <int>: ys.remove(w)
for i, w in enumerate(xs):¶→xs[-1] = w + i
for i in range(<int> % 3 + 60):¶→n = (n + i) % 7¶→pair = [n, <int>]¶print(pair)
k = 0¶while k < <int> % 4:¶→k += 1¶→n = (n + k) % 5
while xs and xs[-1] > <int>:¶→print(xs.pop())
k, path = <int> % 3, []¶while k:¶→k -= 1¶→path.append(k)¶print(path)
best = math.inf¶for w in <items>:¶→if w < best: best = w¶print(best)
later = [lambda: w for w in <cell>]; print([f() for f in later])
def bump(by=<int>):¶→nonlocal n¶→n += by % 2¶→return n¶print(n, bump(), n)
seen = <set>; seen.add(<int>); seen.discard(<int>); print(sorted(seen))
match <any>:¶→case None | True: print("a")¶→case 1 | "up" | Phase.CHASE: print("b")¶→case [p, *q] if p: print(p, q)¶→case other: print(other)
"#;

const FILE: &str = r#"import math
from enum import Enum, auto
from functools import reduce
from itertools import chain, combinations, permutations, product

class Phase(Enum):
    CHASE = auto()
    WAIT = auto()

STEPS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1)}
red, blue = Ghost(), Ghost(1, 1)
flag, phase, last, trail, counts = False, Phase.CHASE, None, (), [0, 0]

def tick(value):
    print("tick", value)
    return value

def adder(a):
    return lambda b: a + b

def evens(items):
    for item in items:
        if item % 2 == 0:
            yield item

def move():
    global flag, phase, last, trail
    n, xs, ys, table = pacman.x - red.y, [red.x, 2], [c[1] for c in neighbours(blue)], {0: 1}
    <line>
    <line>
    <line>
    print(n, xs, ys, table, flag, phase, last, trail, counts)
    red.cell = neighbours(red)[(n + len(xs) + sum(ys)) % 2]
    blue.cell = neighbours(blue)[(flag + len(table)) % 2]

if __name__ == "__main__":
    move()
"#;

/// So many files. They are the same each time, unless `PROPTEST_RNG_SEED` is set.
pub fn sources(count: u64) -> impl Iterator<Item = String> {
    let seed: u64 = std::env::var("PROPTEST_RNG_SEED").map_or(0, |seed| seed.parse().unwrap());
    (0..count).map(move |number| expand(FILE, 3, &mut fastrand::Rng::with_seed(seed << 32 | number)))
}

fn expand(pattern: &str, depth: usize, random: &mut fastrand::Rng) -> String {
    let mut pieces = pattern.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let Some((name, after)) = piece.split_once('>').filter(|_| piece.starts_with(char::is_alphabetic))
        else {
            text += &format!("<{piece}");
            continue;
        };
        let rule = GRAMMAR.split_once(&format!("\n{name}:\n")).expect("each hole names a rule").1;
        let options: Vec<&str> = rule.lines().take_while(|line| !line.is_empty()).collect();
        // A rule begins with the lines that end the soonest.
        let is_last = name != "line" && (depth == 0 || random.u8(..4) == 0);
        let option = options[random.usize(..if is_last { 2 } else { options.len() })];
        let option = if name == "set" && is_last { options[0] } else { option };
        let indent: String =
            text.rsplit('\n').next().unwrap_or("").chars().take_while(|c| *c == ' ').collect();
        let option = option.replace('¶', "\n").replace('→', "    ");
        text += &expand(&option, depth.saturating_sub(1), random).replace('\n', &format!("\n{indent}"));
        text += after;
    }
    text
}

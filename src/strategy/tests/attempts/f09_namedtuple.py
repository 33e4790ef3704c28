from typing import NamedTuple

class Vec(NamedTuple):
    x: int
    y: int

red, blue = Ghost(), Ghost()

def offset(g):
    return Vec(pacman.x - g.x, pacman.y - g.y)

def move():
    r, b = offset(red), offset(blue)
    if r.y:
        red.y += sign(r.y)
    else:
        red.x += sign(r.x)
    if b.x:
        blue.x += sign(b.x)
    else:
        blue.y += sign(b.y)

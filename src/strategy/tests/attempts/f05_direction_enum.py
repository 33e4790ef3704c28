from enum import Enum

class Dir(Enum):
    N = (0, -1)
    E = (1, 0)
    S = (0, 1)
    W = (-1, 0)

OPPOSITE = {Dir.N: Dir.S, Dir.S: Dir.N, Dir.E: Dir.W, Dir.W: Dir.E}
team = [Ghost(1, 1), Ghost(width, height)]
heading = [Dir.E, Dir.W]

def after(g, d):
    dx, dy = d.value
    return g.x + dx, g.y + dy

def move():
    for i, g in enumerate(team):
        legal = [d for d in Dir if after(g, d) in neighbours(g) and d is not OPPOSITE[heading[i]]]
        heading[i] = min(legal, key=lambda d: distance(after(g, d), pacman), default=OPPOSITE[heading[i]])
        g.x, g.y = after(g, heading[i])

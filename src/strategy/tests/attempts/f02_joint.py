from itertools import product

team = [Ghost() for _ in range(2)]

def options(piece):
    return [(piece.x, piece.y), *neighbours(piece)]

def value(cells):
    if (pacman.x, pacman.y) in cells:
        return -1, 0
    safe = [c for c in options(pacman) if all(distance(c, g) > 1 for g in cells)]
    return len(safe), sum(distance(g, pacman) ** 2 for g in cells)

def move():
    best = min(product(*map(options, team)), key=value)
    for g, (x, y) in zip(team, best):
        g.x, g.y = x, y

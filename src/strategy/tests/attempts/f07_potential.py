import math

team = [Ghost(1, 1), Ghost(width, 1)]
REPULSION = 0.35

def energy(cell, me):
    pull = math.dist(cell, (pacman.x, pacman.y))
    push = sum(1 / (1 + math.hypot(cell[0] - o.x, cell[1] - o.y)) for o in team if o is not me)
    return pull + REPULSION * push

def move():
    for g in team:
        best, least = None, float("inf")
        for cell in [(g.x, g.y)] + list(neighbours(g)):
            if (e := energy(cell, g)) < least:
                best, least = cell, e
        assert best is not None, "there is always a move"
        print(f"{best=} costs {least:.2f}")
        g.x, g.y = best

team = [Ghost(), Ghost()]

def move():
    near, far = sorted(team, key=lambda g: distance(g, pacman))
    for g, prefer in ((near, 0), (far, 1)):
        d = distance(g, pacman)
        closer = sorted((c for c in neighbours(g) if distance(c, pacman) < d), key=lambda c: c[prefer] == (g.x, g.y)[prefer])
        if (cell := next(iter(closer), None)) is not None:
            g.x, g.y = cell

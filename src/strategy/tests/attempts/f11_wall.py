wall = [Ghost(x, 1) for x in range(1, width + 1, 2)]

def move():
    catcher = next((g for g in wall if distance(g, pacman) == 1), None)
    if catcher:
        catcher.x, catcher.y = pacman.x, pacman.y
        return
    first, *rest = wall
    step = sign(pacman.y - first.y)
    for g in (first, *rest)[::-1]:
        g.y = min(max(g.y + step, 1), height)

import math

g1 = Ghost()
g2 = Ghost()

def move():
    for g in [g1, g2]:
        options = []
        dists = []
        for dx, dy in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            nx = g.x + dx
            ny = g.y + dy
            if nx >= 1 and nx <= width and ny >= 1 and ny <= height:
                options.append([nx, ny])
                dists.append(math.sqrt((nx - pacman.x) ** 2 + (ny - pacman.y) ** 2))
        i = dists.index(min(dists))
        g.x = options[i][0]
        g.y = options[i][1]

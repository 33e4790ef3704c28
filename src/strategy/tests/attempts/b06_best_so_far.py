ghosts_list = []
for i in range(2):
    ghosts_list.append(Ghost(1 + i, 1))

def move():
    for i in range(len(ghosts_list)):
        g = ghosts_list[i]
        best = None
        best_dist = 9999
        for n in neighbours(g):
            d = distance(n, pacman)
            if d < best_dist:
                best_dist = d
                best = n
        if best != None:
            g.x = best[0]
            g.y = best[1]

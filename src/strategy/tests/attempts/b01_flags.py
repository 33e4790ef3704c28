# two ghosts chase pacman
red = Ghost()
blue = Ghost()

def chase(g):
    moved = False
    if g.x < pacman.x and moved == False:
        g.x = g.x + 1
        moved = True
    if g.x > pacman.x and moved == False:
        g.x = g.x - 1
        moved = True
    if not moved:
        if g.y < pacman.y:
            g.y += 1
        elif g.y > pacman.y:
            g.y -= 1
        else:
            pass

def move():
    chase(red)
    chase(blue)
    print("red is at", red.x, red.y)

red, blue = Ghost(1, 1), Ghost(width, height)
CELLS = [(x, y) for x in range(1, width + 1) for y in range(1, height + 1)]

def territory(*cells):
    return sum(distance(c, pacman) < min(distance(c, g) for g in cells) for c in CELLS)

def move():
    for me, other in ((red, blue), (blue, red)):
        me.x, me.y = min(neighbours(me), key=lambda c: (territory(c, other), distance(c, pacman)))

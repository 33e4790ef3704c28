red = Ghost(1, 1)
blue = Ghost(width, height)

def where(g):
    if pacman.x > g.x:
        return "right"
    elif pacman.x < g.x:
        return "left"
    elif pacman.y > g.y:
        return "down"
    elif pacman.y < g.y:
        return "up"

def go(g, direction):
    if direction == "right":
        g.x += 1
    if direction == "left":
        g.x -= 1
    if direction == "down":
        g.y += 1
    if direction == "up":
        g.y -= 1
    print("going " + str(direction))

def move():
    go(red, where(red))
    go(blue, where(blue))

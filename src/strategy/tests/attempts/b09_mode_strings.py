red = Ghost(1, 1)
blue = Ghost(width, 1)
mode = "line up"

def move():
    global mode
    if mode == "line up":
        red.y += sign(pacman.y - red.y)
        blue.x += sign(pacman.x - blue.x)
        if red.y == pacman.y:
            mode = "attack"
            print("Attack! red={}, {}".format(red.x, red.y))
    elif mode == "attack":
        if red.y != pacman.y:
            red.y += sign(pacman.y - red.y)
        else:
            red.x += sign(pacman.x - red.x)
        if blue.x != pacman.x:
            blue.x += sign(pacman.x - blue.x)
        else:
            blue.y += sign(pacman.y - blue.y)

red = Ghost()
blue = Ghost()
turn = 0

def move():
    global turn
    turn = (turn + 1) % 2
    print("turn %d" % turn)
    for g in (red, blue):
        if (turn == 0 and g.x != pacman.x) or g.y == pacman.y:
            g.x += sign(pacman.x - g.x)
        else:
            g.y += sign(pacman.y - g.y)

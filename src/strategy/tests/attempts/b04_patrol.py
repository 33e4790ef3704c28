guard = Ghost(1, 1)
hunter = Ghost(width, height)
direction = 1

def move():
    global direction
    if guard.x == width:
        direction = -1
    elif guard.x == 1:
        direction = 1
    guard.x += direction
    if hunter.y != pacman.y:
        hunter.y += sign(pacman.y - hunter.y)
    else:
        hunter.x += sign(pacman.x - hunter.x)

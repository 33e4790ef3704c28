red = Ghost(int(width / 2), int(height / 2))
blue = Ghost(1, 1)

def move():
    mid_x = (blue.x + pacman.x) / 2
    mid_y = (blue.y + pacman.y) / 2
    if red.x < round(mid_x):
        red.x += 1
    elif red.x > round(mid_x):
        red.x -= 1
    elif red.y < mid_y - 0.5:
        red.y += 1
    elif red.y > mid_y + 0.5:
        red.y -= 1
    dx = pacman.x - blue.x
    dy = pacman.y - blue.y
    if dx != 0:
        blue.x += int(dx / abs(dx))
    elif dy != 0:
        blue.y += dy // abs(dy)

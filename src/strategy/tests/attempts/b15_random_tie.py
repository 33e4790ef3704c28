import random

red = Ghost()
blue = Ghost()

def move():
    for g in (red, blue):
        if random.random() < 0.5 and g.x != pacman.x:
            g.x += sign(pacman.x - g.x)
        else:
            g.y += sign(pacman.y - g.y)

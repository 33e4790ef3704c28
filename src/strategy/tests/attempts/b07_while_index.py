red = Ghost()
blue = Ghost()
DX = [1, -1, 0, 0]
DY = [0, 0, 1, -1]

def closer(g):
    i = 0
    found = False
    while i < 4 and not found:
        x = g.x + DX[i]
        y = g.y + DY[i]
        if abs(x - pacman.x) + abs(y - pacman.y) < abs(g.x - pacman.x) + abs(g.y - pacman.y):
            found = True
        else:
            i = i + 1
    if found:
        g.x, g.y = x, y

def move():
    closer(red)
    closer(blue)

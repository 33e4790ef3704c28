red = Ghost()
blue = Ghost()
last_x = None
last_y = None

def step(g, tx, ty):
    if abs(tx - g.x) > abs(ty - g.y):
        g.x += sign(tx - g.x)
    else:
        g.y += sign(ty - g.y)

def move():
    global last_x, last_y
    step(red, pacman.x, pacman.y)
    if last_x == None:
        step(blue, pacman.x, pacman.y)
    else:
        step(blue, last_x, last_y)
    last_x = pacman.x
    last_y = pacman.y

red = Ghost(1, 1)
blue = Ghost(width, height)
state = {"red_turn": True}

def approach(g):
    if abs(pacman.x - g.x) >= abs(pacman.y - g.y):
        g.x += sign(pacman.x - g.x)
    else:
        g.y += sign(pacman.y - g.y)

def move():
    if state["red_turn"]:
        approach(red)
    else:
        approach(blue)
    state["red_turn"] = not state["red_turn"]

blinky, pinky = Ghost(), Ghost()
previous = None

def clamp(value, low, high):
    return max(low, min(value, high))

def head_for(ghost, target, *, avoid=()):
    cells = [c for c in neighbours(ghost) if c not in avoid] or [(ghost.x, ghost.y)]
    ghost.x, ghost.y = min(cells, key=lambda c: distance(c, target))

def move():
    global previous
    here = (pacman.x, pacman.y)
    vx, vy = (0, 0) if previous is None else (a - b for a, b in zip(here, previous))
    head_for(blinky, here)
    ahead = clamp(here[0] + 2 * vx, 1, width), clamp(here[1] + 2 * vy, 1, height)
    head_for(pinky, here if distance(pinky, pacman) <= 2 else ahead, avoid={(blinky.x, blinky.y)})
    previous = here

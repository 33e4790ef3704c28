from enum import Enum, auto

class Phase(Enum):
    """What the ghosts are doing."""
    ALIGN = auto()
    CLOSE = auto()

red, blue = Ghost(1, 1), Ghost(width, 1)
phase: Phase = Phase.ALIGN

def move():
    global phase
    match phase:
        case Phase.ALIGN if red.y == pacman.y:
            phase = Phase.CLOSE
        case Phase.ALIGN:
            red.y += sign(pacman.y - red.y)
        case _:
            match sign(pacman.x - red.x), sign(pacman.y - red.y):
                case dx, 0:
                    red.x += dx
                case _, dy:
                    red.y += dy
    print(f"{phase.name}: {distance(red, pacman):>2} away")
    blue.x, blue.y = min(neighbours(blue), key=lambda c: distance(c, pacman))

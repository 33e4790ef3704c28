red, blue = Ghost(), Ghost()
PRIORITY = {"red": "yx", "blue": "xy"}

def move():
    for name, ghost in {"red": red, "blue": blue}.items():
        for axis in PRIORITY[name]:
            gap = getattr(pacman, axis) - getattr(ghost, axis)
            if gap:
                setattr(ghost, axis, getattr(ghost, axis) + (gap > 0) - (gap < 0))
                break
        else:
            raise RuntimeError(f"{name} is already on Pac-Man")

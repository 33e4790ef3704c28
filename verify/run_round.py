"""Pac-Man runs round a cycle, away from the ghost. He survives on every cycle from 4 cells, so one ghost is too few."""

red = Ghost()


def hide():
    pacman.x = red.x + 2


def flee():
    for step in (1, -1):
        if distance(pacman, red) == 1 and distance((pacman.x + step, pacman.y), red) == 2:
            pacman.x += step

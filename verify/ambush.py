"""Red chases Pac-Man, and blue heads for the cell two steps ahead of him."""

import math

red = Ghost(1, 1)
blue = Ghost(width, 1)
last_seen = None


def head_for(ghost, target):
    ghost.cell = min(neighbours(ghost), key=lambda cell: math.dist(cell, target), default=ghost.cell)


def move():
    global last_seen
    x, y = last_seen or pacman.cell
    head_for(red, pacman.cell)
    head_for(blue, (pacman.x + 2 * (pacman.x - x), pacman.y + 2 * (pacman.y - y)))
    last_seen = pacman.cell

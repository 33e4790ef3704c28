"""Two ghosts each step to the cell nearest Pac-Man, and keep out of each other's way."""

red = Ghost()
blue = Ghost()


def move():
    for ghost, other in ((red, blue), (blue, red)):
        free = [cell for cell in neighbours(ghost) if cell != other.cell]
        ghost.cell = min(free, key=lambda cell: distance(cell, pacman), default=ghost.cell)

"""The ghosts look one turn ahead, and leave Pac-Man the fewest safe cells."""

from itertools import product

red = Ghost()
blue = Ghost()


def moves(piece):
    return [*neighbours(piece), piece.cell]


def score(team):
    safe = sum(all(distance(ghost, cell) > 1 for ghost in team) for cell in moves(pacman))
    return pacman.cell not in team, safe, sum(distance(ghost, pacman) for ghost in team)


def move():
    red.cell, blue.cell = min(product(moves(red), moves(blue)), key=score)

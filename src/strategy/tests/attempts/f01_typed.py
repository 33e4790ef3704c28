from __future__ import annotations

from typing import Iterator

Cell = tuple[int, int]
STEPS: tuple[Cell, ...] = ((1, 0), (-1, 0), (0, 1), (0, -1))
team = [Ghost(1, 1), Ghost(width, height)]

def around(x: int, y: int) -> Iterator[Cell]:
    for dx, dy in STEPS:
        if 1 <= x + dx <= width and 1 <= y + dy <= height:
            yield x + dx, y + dy

def move() -> None:
    for g in team:
        g.x, g.y = min(around(g.x, g.y), key=lambda c: (distance(c, pacman), c))

"""Plays strategies in CPython, for the tests that compare ghostcheck with it.

Reads a JSON list of requests from standard input, and prints the list of answers. See src/strategy/tests/cpython.rs.
"""

import codecs
import io
import json
import sys
import warnings
from contextlib import redirect_stdout
from types import ModuleType
from typing import Any

Cell = tuple[int, int]


def play(request: dict[str, Any], code: Any, starts: list[list[int]], places: list[list[int]]) -> list[Any]:
    """For each place of Pac-Man's, where the ghosts go and what is printed, until a turn is illegal."""
    sides, wraps = request["size"], request["wraps"]

    def wrap(x: int, y: int) -> Cell:
        return (x - 1) % sides[0] + 1 if wraps[0] else x, (y - 1) % sides[1] + 1 if wraps[1] else y

    class Piece:
        at = (1, 1)
        x = property(lambda self: self.at[0], lambda self, x: setattr(self, "at", wrap(x, self.y)))
        y = property(lambda self: self.at[1], lambda self, y: setattr(self, "at", wrap(self.x, y)))
        cell = property(lambda self: self.at, lambda self, cell: setattr(self, "at", wrap(*cell)))

    ghosts: list[Piece] = []

    class Ghost(Piece):
        def __init__(self, start: Any = None, y: int | None = None, x: int | None = None) -> None:
            ghosts.append(self)

    def at(place: Piece | Cell) -> Cell:
        return place.at if isinstance(place, Piece) else wrap(*place)

    def offset(axis: int, a: Piece | Cell, b: Piece | Cell) -> int:
        straight = at(b)[axis] - at(a)[axis]
        ahead: int = straight % sides[axis]
        return straight if not wraps[axis] else ahead if 2 * ahead <= sides[axis] else ahead - sides[axis]

    def is_open(x: int, y: int) -> bool:
        return all(1 <= part <= side for part, side in zip(wrap(x, y), sides, strict=True))

    def neighbours(place: Piece | Cell, /) -> tuple[Cell, ...]:
        x, y = at(place)
        assert is_open(x, y)
        near = {wrap(x - 1, y), wrap(x + 1, y), wrap(x, y - 1), wrap(x, y + 1)} - {(x, y)}
        return tuple(sorted((cell for cell in near if is_open(*cell)), key=lambda cell: cell[::-1]))

    pacman = Piece()
    given: dict[str, Any] = dict.fromkeys(
        ["always", "eventually", "stays_true", "never_increases"], lambda lemma: lemma
    )
    given.update(Ghost=Ghost, pacman=pacman, width=sides[0], height=sides[1], is_open=is_open, neighbours=neighbours)
    given.update(dx=lambda a, b: offset(0, a, b), dy=lambda a, b: offset(1, a, b), sign=lambda n: (n > 0) - (n < 0))
    given.update(distance=lambda a, b: abs(offset(0, a, b)) + abs(offset(1, a, b)))
    sys.modules["ghostcheck"] = ModuleType("ghostcheck")
    vars(sys.modules["ghostcheck"]).update(given)
    names: dict[str, Any] = dict(given, __name__="strategy")
    with redirect_stdout(io.StringIO()):
        exec(code, names)
    for ghost, (x, y) in zip(ghosts, starts, strict=True):
        ghost.at = x, y

    turns: list[Any] = []
    for x, y in places:
        pacman.at = x, y
        allowed = [(ghost.at, *neighbours(ghost)) for ghost in ghosts]
        try:
            with redirect_stdout(io.StringIO()) as printed:
                names["move"]()
            assert all(ghost.at in cells for ghost, cells in zip(ghosts, allowed, strict=True))
            declared = names.get("__annotations__", {}).items()
            assert all(names[name] in values for name, values in declared if isinstance(values, range))
        except Exception:
            return [*turns, "illegal"]
        turns.append([[[int(part) for part in ghost.at] for ghost in ghosts], printed.getvalue().splitlines()])
    return turns


def decoded(code: list[int], codec: str) -> str | None:
    try:
        return bytes(code).decode(codec)
    except UnicodeDecodeError:
        return None


def answer(request: dict[str, Any]) -> Any:
    if "codec" in request:
        (codec,) = {codecs.lookup(name).name.removesuffix("-sig") for name in request["codec"].split()}
        return [decoded(code, codec) for code in request["codes"]]
    try:
        code = compile(request["source"], "strategy", "exec")
        return [play(request, code, starts, places) for starts, places in request["plays"]]
    except Exception as error:
        return repr(error)


if __name__ == "__main__":
    assert sys.version_info[:2] == (3, 11), "a strategy means what it means in CPython 3.11"
    warnings.simplefilter("ignore")
    print(json.dumps([answer(request) for request in json.load(sys.stdin)]))

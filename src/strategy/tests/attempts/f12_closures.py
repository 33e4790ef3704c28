from functools import partial
from operator import itemgetter

red, blue = Ghost(), Ghost()

def chebyshev(a, b):
    return max(abs(p - q) for p, q in zip(a, b))

def follower(ghost, metric):
    def follow():
        score = partial(metric, (pacman.x, pacman.y))
        scored = [(score(c), c) for c in neighbours(ghost)]
        ghost.x, ghost.y = min(scored, key=itemgetter(0))[1]
    return follow

PLAYERS = [follower(red, chebyshev), follower(blue, distance)]

def move():
    for play in PLAYERS:
        play()

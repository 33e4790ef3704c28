import math

red, blue = Ghost(1, 1), Ghost(width, height)
last_step = (0, 0)

def reach(cell):
    return {cell} | set(neighbours(cell))

def move():
    global last_step
    target = pacman.x, pacman.y
    replies = [target, *neighbours(target)]

    def worst(r, b):
        if target in (r, b):
            return -math.inf
        return max((distance(r, p) + distance(b, p) for p in replies if p not in reach(r) | reach(b)), default=0)

    pairs = [(r, b) for r in neighbours(red) for b in neighbours(blue)]
    pairs.sort(key=lambda p: (worst(*p), (p[0][0] - red.x, p[0][1] - red.y) != last_step))
    (rx, ry), (blue.x, blue.y) = pairs[0]
    last_step = (rx - red.x, ry - red.y)
    red.x, red.y = rx, ry

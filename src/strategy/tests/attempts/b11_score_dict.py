red = Ghost()
blue = Ghost()
moves = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}

def move():
    for g in [red, blue]:
        scores = {}
        for name in moves:
            x = g.x + moves[name][0]
            y = g.y + moves[name][1]
            if 1 <= x <= width and 1 <= y <= height:
                scores[name] = abs(x - pacman.x) + abs(y - pacman.y)
        best = min(scores, key=scores.get)
        g.x += moves[best][0]
        g.y += moves[best][1]

import itertools as it

team = [Ghost(1, 1), Ghost(width, 1)]

def move():
    exits = sorted(neighbours(pacman), key=lambda c: -sum(distance(g, c) for g in team))[: len(team)]
    plan = min(it.permutations(exits, len(team)), key=lambda p: sum(map(distance, team, p)))
    for g, goal in zip(team, plan, strict=True):
        if distance(g, pacman) == 1:
            goal = (pacman.x, pacman.y)
        costs = {c: distance(c, goal) for c in neighbours(g)}
        g.x, g.y = min(costs, key=costs.get)

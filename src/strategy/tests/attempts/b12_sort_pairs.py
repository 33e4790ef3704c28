a = Ghost()
b = Ghost()

def move():
    taken = []
    for g in [a, b]:
        choices = []
        for cell in neighbours(g):
            if cell not in taken:
                choices.append((distance(cell, pacman), cell))
        choices.sort()
        if len(choices) > 0:
            d, cell = choices[0]
            g.x, g.y = cell
            taken.append(cell)

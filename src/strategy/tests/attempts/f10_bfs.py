from collections import deque

red, blue = Ghost(), Ghost()

def first_step(start, blocked):
    queue = deque([(start, None)])
    seen = {start, blocked}
    while queue:
        cell, first = queue.popleft()
        if cell == (pacman.x, pacman.y):
            return first
        for n in neighbours(cell):
            if n not in seen:
                seen.add(n)
                queue.append((n, first or n))
    return start

def move():
    red.x, red.y = first_step((red.x, red.y), (blue.x, blue.y))
    blue.x, blue.y = first_step((blue.x, blue.y), (red.x, red.y))

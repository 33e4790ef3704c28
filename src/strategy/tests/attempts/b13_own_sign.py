"""My strategy: one ghost follows the row and the other follows the column."""
red = Ghost()
blue = Ghost()

def sign(n):
    if n > 0: return 1
    if n < 0: return -1
    return 0

def move():
    global red, blue
    if red.y == pacman.y: red.x += sign(pacman.x - red.x)
    else: red.y += sign(pacman.y - red.y)
    if blue.x == pacman.x: blue.y += sign(pacman.y - blue.y)
    else: blue.x += sign(pacman.x - blue.x)
    return

def main():
    print("testing")
    move()

if __name__ == "__main__":
    main()

"""A student's answer to the exact-time problem. It passes the sample, and it is wrong."""
import sys


def escapes(rows, row, column, steps_left):
    if not (0 <= row < len(rows) and 0 <= column < len(rows[0])) or rows[row][column] == "X":
        return False
    if rows[row][column] == "D":
        return steps_left == 0
    if steps_left == 0:
        return False
    letter = rows[row][column]
    if letter == ".":
        rows[row][column] = "X"
    around = (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)
    found = any(escapes(rows, r, c, steps_left - 1) for r, c in around)
    rows[row][column] = letter
    return found


words = iter(sys.stdin.read().split())
while True:
    height, width, steps = (int(next(words)) for _ in range(3))
    if height == 0:
        break
    maze = [list(next(words)) for _ in range(height)]
    start = next((r, row.index("S")) for r, row in enumerate(maze) if "S" in row)
    print("YES" if escapes(maze, *start, steps) else "NO")

"""A Dots and Boxes bot that takes every box and avoids drawing third sides.

parlour dots simulate --games 20 --second easy --bot "python3 examples/bots/dots.py"
"""

import json
import sys


def sides(column: int, row: int) -> set[str]:
    """The edges of the box whose bottom left dot is at this column and row."""
    left, right = chr(ord("a") + column), chr(ord("a") + column + 1)
    return {
        f"{left}{row}-{right}{row}",
        f"{left}{row + 1}-{right}{row + 1}",
        f"{left}{row}-{left}{row + 1}",
        f"{right}{row}-{right}{row + 1}",
    }


def choose(rows: int, columns: int, legal: list[str]) -> str:
    free = set(legal)
    boxes = [sides(c, r) & free for c in range(columns) for r in range(1, rows + 1)]
    takes = {edge for missing in boxes if len(missing) == 1 for edge in missing}
    gives = {edge for missing in boxes if len(missing) == 2 for edge in missing}
    return min(takes or free - gives or free)


for line in sys.stdin:
    state = json.loads(line)["state"]
    height, width = state["position"].split(":")[0].split("x")
    print(choose(int(height), int(width), state["legal"]), flush=True)

"""A Minesweeper bot that reasons from one number at a time, and otherwise guesses.

parlour mines simulate --games 100 --bot "python3 examples/bots/mines.py"
"""

import json
import sys

Cell = tuple[int, int]


def choose(rows: list[str]) -> Cell:
    cells = {(r, c): x for r, row in enumerate(rows, 1) for c, x in enumerate(row, 1)}
    hidden = {cell for cell, shown in cells.items() if not shown.isdigit()}
    clues = [
        (int(shown), hidden & {(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)})
        for (r, c), shown in cells.items()
        if shown.isdigit()
    ]
    mines = {cell for count, near in clues if count == len(near) for cell in near}
    for count, near in clues:
        if len(near & mines) == count and near - mines:
            return min(near - mines)
    return min(hidden - mines)


for line in sys.stdin:
    position = json.loads(line)["state"]["position"]
    row, column = choose(position.split(":")[1].split("/"))
    print(f"open {row},{column}", flush=True)

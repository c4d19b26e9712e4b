"""A 2048 bot that keeps its big tiles in the top left corner.

parlour 2048 simulate --games 20 --bot "python3 examples/bots/2048.py"
"""

import json
import sys

# The path along which tiles should fall in size.
SNAKE = [[15, 14, 13, 12], [8, 9, 10, 11], [7, 6, 5, 4], [0, 1, 2, 3]]


def worth(board: list[list[int]]) -> float:
    """High when big tiles lie early on the snake."""
    return sum(
        tile * 1.3**place
        for tiles, places in zip(board, SNAKE)
        for tile, place in zip(tiles, places)
    )


for line in sys.stdin:
    after = json.loads(line)["state"]["after"]
    print(max(after, key=lambda move: worth(after[move]["board"])), flush=True)

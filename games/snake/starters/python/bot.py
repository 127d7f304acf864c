"""A snake that makes for the nearest fruit.

`agon rules snake` describes the view and the actions. Standard error is the bot's log.
"""

# @IMPORTS@
from typing import Any

STEPS = {"left": (-1, 0), "up": (0, -1), "right": (1, 0), "down": (0, 1)}


def choose(start: Any, turn: Any) -> str:
    view = turn["view"]
    width, height = start["config"]["width"], start["config"]["height"]
    blocked = {tuple(cell) for snake in view["snakes"] for cell in snake["body"]}
    blocked.update(tuple(cell) for cell in view["walls"])
    head_x, head_y = view["snakes"][start["seat"]]["body"][0]

    def distance(x: int, y: int, cell: list[int]) -> int:
        """Opposite edges join, so the short way may be round the back."""
        across, down = abs(x - cell[0]), abs(y - cell[1])
        return int(min(across, width - across) + min(down, height - down))

    costs = {}
    for move, (dx, dy) in STEPS.items():
        x, y = (head_x + dx) % width, (head_y + dy) % height
        if (x, y) not in blocked:
            costs[move] = min((distance(x, y, fruit["cell"]) for fruit in view["fruit"]), default=0)
    return min(costs, key=lambda move: costs[move], default="keep")


# @MAIN@

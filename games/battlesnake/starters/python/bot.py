"""A Battlesnake that keeps out of dead ends and eats when it can.

`agon rules battlesnake` describes the view and the actions. Standard error is the bot's log.
"""

# @IMPORTS@
from typing import Any

Cell = tuple[int, int]
STEPS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


def distance(cell: Cell, other: list[int]) -> int:
    return abs(cell[0] - other[0]) + abs(cell[1] - other[1])


def room_from(first: Cell, free: set[Cell], enough: int) -> int:
    """How many free cells can be reached, counting no further than `enough`."""
    reached = [first] if first in free else []
    for x, y in reached:
        for dx, dy in STEPS.values():
            cell = (x + dx, y + dy)
            if cell in free and cell not in reached and len(reached) < enough:
                reached.append(cell)
    return len(reached)


def choose(start: Any, turn: Any) -> str:
    view = turn["view"]
    config = start["config"]
    body = view["snakes"][start["seat"]]["body"]
    free = {(x, y) for x in range(config["width"]) for y in range(config["height"])}
    for snake in view["snakes"]:
        free -= {(x, y) for x, y in snake["body"][:-1]}  # a tail moves on
    # When heads meet, only a longer snake survives.
    threats = [snake["body"][0] for seat, snake in enumerate(view["snakes"])
               if seat != start["seat"] and len(snake["body"]) >= len(body)]

    def worth(move: str) -> tuple[int, bool, int]:
        cell = (body[0][0] + STEPS[move][0], body[0][1] + STEPS[move][1])
        safe = all(distance(cell, head) > 1 for head in threats)
        to_food = min((distance(cell, food) for food in view["food"]), default=0)
        return room_from(cell, free, len(body)), safe, -to_food

    return max(STEPS, key=worth)


# @MAIN@

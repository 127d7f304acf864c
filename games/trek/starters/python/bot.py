"""A ship that captures planets and fires at enemies in range.

`agon rules trek` describes the view and the actions. Standard error is the bot's log.
"""

import math
# @IMPORTS@
from typing import Any


def course_to(thing: Any, view: Any) -> tuple[float, int]:
    """Distance and heading (0 is up, 64 is right), the short way round a world whose edges join."""
    size = view["size"]
    dx, dy = ((there - here + size // 2) % size - size // 2
              for here, there in zip(view["me"]["position"], thing["position"]))
    return math.hypot(dx, dy), round(math.atan2(dx, -dy) * 128 / math.pi) % 256


def choose(start: Any, turn: Any) -> dict[str, Any]:
    view = turn["view"]
    action: dict[str, Any] = {"shields": True}  # what is left out is 0, false or "hold"
    side = view["players"][start["seat"]]["side"]
    planets = [course_to(planet, view) for planet in view["planets"] if planet["owner"] != side]
    if planets:
        distance, action["heading"] = min(planets)
        # A planet is captured by staying within 900 of it, at speed 2 or less.
        action["speed"] = 0 if distance < 700 else 2 if distance < 1500 else 6
    if view["enemies"] and view["me"]["fuel"] > 2000:
        distance, action["aim"] = min(course_to(enemy, view) for enemy in view["enemies"])
        if distance < 5000:
            action["weapon"] = "phaser" if view["me"]["reload"] == 0 else "torpedo"
    return action


# @MAIN@

"""A chef who walks over the slices and peppers enemies that come close.

`agon rules burger` describes the view and the actions. Standard error is the bot's log.
"""

# @IMPORTS@
from typing import Any

Tile = tuple[int, int]
TILE_PX = 32
STEPS = {"left": (-1, 0), "up": (0, -1), "right": (1, 0), "down": (0, 1)}


def way_to(goals: set[Tile], first: Tile, grid: list[str]) -> str:
    """The first move of the shortest walk to any goal."""
    ways = {first: "none"}
    queue = [first]
    for x, y in queue:
        for move, (dx, dy) in STEPS.items():
            tile = (x + dx, y + dy)
            inside = 0 <= tile[0] < len(grid[0]) and 0 <= tile[1] < len(grid)
            joins = "=+" if dx else "H+"  # floors join sideways, ladders up and down
            if inside and tile not in ways and {grid[y][x], grid[y + dy][x + dx]} <= set(joins):
                ways[tile] = move if (x, y) == first else ways[x, y]
                if tile in goals:
                    return ways[tile]
                queue.append(tile)
    return "none"


def walk(walker: Any, goals: set[Tile], grid: list[str]) -> str:
    x, y = walker["at"]
    if x % TILE_PX or y % TILE_PX:
        return str(walker["facing"])  # between two tiles
    return way_to(goals, (x // TILE_PX, y // TILE_PX), grid)


def choose(start: Any, turn: Any) -> dict[str, Any]:
    view = turn["view"]
    grid = view["level"]["grid"]
    chef_x, chef_y = view["chef"]["at"]
    if view["chef_seat"] != start["seat"]:  # this seat steers the egg
        return {"move": walk(view["enemies"][0], {(chef_x // TILE_PX, chef_y // TILE_PX)}, grid)}

    for enemy in view["enemies"]:
        dx, dy = enemy["at"][0] - chef_x, enemy["at"][1] - chef_y
        close = enemy["state"] == "active" and abs(dx) + abs(dy) < 40
        if close and view["peppers"] and not view["cloud"]:
            across, upright = "right" if dx > 0 else "left", "down" if dy > 0 else "up"
            return {"move": across if abs(dx) > abs(dy) else upright, "pepper": True}

    # A top slice knocks down those below it, so only the tops need walking over.
    goals = {(piece["at"][0] // TILE_PX + segment, piece["at"][1] // TILE_PX)
             for piece in view["slices"] if piece["kind"] == "top" and piece["state"] == "resting"
             for segment in range(4) if not piece["pressed"][segment]}
    return {"move": walk(view["chef"], goals, grid)}


# @MAIN@

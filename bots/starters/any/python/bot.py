"""A bot for @GAME@ that always takes the first action that it may.

`agon rules @GAME@` describes the view and the actions. Standard error is the bot's log.
"""

import json
import sys
from typing import Any


def choose(start: Any, turn: Any) -> Any:
    # turn["view"] is what this seat can see.
    if "legal" in turn:
        return turn["legal"][0]
    return json.loads('@ACTION@')


def main() -> None:
    start = None
    for line in sys.stdin:
        message = json.loads(line)
        # Without flush=True a reply would sit in a buffer, and the bot would time out.
        if message["type"] == "start":
            start = message  # holds "seat", "config" and a "seed" for any random choices
            print("{}", flush=True)
        elif message["type"] == "turn":
            print(json.dumps({"action": choose(start, message)}), flush=True)


if __name__ == "__main__":
    main()

"""Auction: a short game to change into your own.

Each round a prize of 1 to 9 points is for sale, and every bot bids some of its coins in secret.
All bids are paid. The highest takes the prize, and equal bids share it. Most points wins.

The referee talks only to agon, on its standard input and output. agon runs the bots.
"""

import random

ROUNDS = 12
COINS = 60


def tell(seat: int, *words: object) -> None:
    """Sends a line to a bot."""
    print(f"###Input {seat}")
    print(*words)


def ask(seat: int) -> str:
    """Returns a line from a bot. It is empty if the bot has crashed or run out of time."""
    print(f"###Output {seat} 1", flush=True)
    return input().strip()


def play(seats: int, luck: random.Random) -> list[int]:
    """Returns each seat's points. Draw all luck from `luck`, so that a match repeats."""
    coins = [COINS] * seats
    points = [0] * seats
    playing = list(range(seats))
    for seat in playing:
        tell(seat, seats, seat, ROUNDS)

    for _ in range(ROUNDS):
        prize = luck.randint(1, 9)
        bids = {}
        for seat in list(playing):
            tell(seat, prize, *coins)
            reply = ask(seat)
            # Never trust a reply: a bot must not be able to break the referee.
            if reply in map(str, range(coins[seat] + 1)):
                bids[seat] = int(reply)
            else:
                print(f"###Error {seat} InvalidInput bid {reply[:20]!r} with {coins[seat]} coins")
                playing.remove(seat)
        winners = [seat for seat, bid in bids.items() if bid == max(bids.values())]
        for seat, bid in bids.items():
            coins[seat] -= bid
        for seat in winners:
            points[seat] += prize // len(winners)
    return points


def main() -> None:
    line = input()
    seed = None
    if line.startswith("###Seed"):
        seed = int(line.split()[1])
        line = input()
    seats = int(line.split()[1])

    points = play(seats, random.Random(seed))

    # The best come first, and seats that tie are written together.
    groups = ["".join(str(seat) for seat in range(seats) if points[seat] == level)
              for level in sorted(set(points), reverse=True)]
    print("###Scores", *points)
    print("###End", *groups, flush=True)


if __name__ == "__main__":
    main()

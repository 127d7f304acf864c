"""A bot for Auction. Whatever it prints to standard error goes to its log."""

import sys

seats, my_seat, rounds = map(int, input().split())
for rounds_left in range(rounds, 0, -1):
    prize, *coins = map(int, input().split())
    # An even share of what is left, scaled by how good the prize is.
    bid = min(coins[my_seat], coins[my_seat] * prize // (5 * rounds_left))
    print(f"prize {prize}, bid {bid}", file=sys.stderr)
    print(bid, flush=True)

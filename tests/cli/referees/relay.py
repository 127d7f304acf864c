"""A relay referee with habits: relay.py HABIT...

Each of three turns, each seat is told a number and names two. The highest sum wins.
"""

import os
import random
import sys

habits = sys.argv[1:]
line = input()
seed = None
if line.startswith("###Seed") and "skips-first-line" not in habits:
    seed = int(line.split()[1])
    print(seed, file=sys.stderr)
    line = input()
seats = 2 if "skips-first-line" in habits else int(line.split()[1])
luck = random.Random(os.urandom(8) if "own-seed" in habits else 0 if "no-luck" in habits else seed)
sums = [0] * seats
print("a stray line")
for turn in range(3):
    for seat in range(seats):
        print(f"###Input {seat}\n{luck.randrange(10 ** 9)}")
    for seat in range(seats):
        print(f"###Output {seat} 2", flush="buffered" not in habits)
        for reply in [sys.stdin.readline().strip() for _ in range(2)]:
            if reply.isdigit() or "strict" in habits:
                sums[seat] += int(reply)
            else:
                print(f"###Error {seat} InvalidInput {reply}", file=sys.stderr, flush=True)
print("###Error 0 Lost an ordinary death", file=sys.stderr, flush=True)
levels = sorted(set(sums), reverse="reversed" not in habits)
groups = ["".join(str(seat) for seat in range(seats) if sums[seat] == level) for level in levels]
print("###End", *groups[:1] if "forgets" in habits else groups, flush=True)
if "stays" in habits:
    input()

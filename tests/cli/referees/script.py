"""A referee that starts no bot: script.py FORM SEED LOG BOT...

A bot's command is only read. It is its strength, a number, and perhaps how it fails. Files in the
folder make the referee itself misbehave.
"""

import json
import os
import subprocess
import sys
import time

form, seed, log, *commands = sys.argv[1:]
bots = [command.split() for command in commands]
scores = [int(bot[0]) + (int(seed) * (seat + 3)) % 7 for seat, bot in enumerate(bots)]
failed = [int(len(bot) > 1) for bot in bots]
ranks = [sum(other > score for other in scores) for score in scores]


def take(name):
    """Whether a folder of this name holds a token, which is then used up."""
    tokens = os.listdir(name) if os.path.isdir(name) else []
    return bool(tokens) and not os.rmdir(f"{name}/{tokens[0]}")


def write_engine_log(tooltips):
    seats = [str(seat) for seat in range(len(bots))]
    errors = {seat: [None, f"[TDATA] width = {int(seed) % 10}\n[PDA", None,
                     f"TA] depth = {bots[int(seat)][0]}\n[PDATA+] nodes = 2\n[PDATA+] nodes = 3.5"]
              for seat in seats}
    with open(log, "w") as file:
        json.dump({"errors": errors, "outputs": {}, "tooltips": tooltips}, file)


if take("breaks") or os.path.isdir(f"breaks-on-{seed}"):
    sys.exit("the referee broke")
if form == "lines":
    print("[0.020s][warning][cds] a stale archive\nLeague level: 4.")
    print(*[-1 if fails else score for score, fails in zip(scores, failed)], sep="\n")
    print(f"seed={seed}\n")
elif form == "logged":
    tooltips = [{"event": seat, "turn": 4, "text": " ".join(bot[1:])}
                for seat, bot in enumerate(bots) if len(bot) > 1]
    write_engine_log(tooltips)
    print(*scores, f"seed={seed}", sep="\n")
elif form == "crowded":
    # Its first seat is late whenever another match is being played.
    os.makedirs(f"playing/{os.getpid()}")
    time.sleep(0.1)
    late = len(os.listdir("playing")) > 1 or take("hiccups")
    os.rmdir(f"playing/{os.getpid()}")
    write_engine_log([{"event": 0, "turn": 4, "text": "Timeout!"}] if late else [])
    print(*scores, sep="\n")
elif form == "psyleague":
    print(json.dumps({"ranks": ranks, "errors": failed, "test_data": {"seed": 99, "width": "18"},
                      "player_data": [{"depth": bot[0]} for bot in bots]}))
elif form == "halite":
    stats = {seat: {"rank": 1 + ranks[seat], "score": scores[seat]} for seat in range(len(bots))}
    print(json.dumps({"map_seed": int(seed), "map_width": 32, "stats": stats,
                      "terminated": {seat: True for seat in stats if failed[seat]}}, indent=4))
elif form == "tester":
    print(17)
    score = 0 if failed[0] and int(seed) % 2 else int(bots[0][0]) * (1 + int(seed))
    print(f"[DATA] N = {seed}" if score else "", f"Score = {score}", sep="\n", file=sys.stderr)
elif form == "decimal":
    print(f"Score = 0.{bots[0][0]}{int(seed) % 10}, RunTime = 3 ms")
elif form == "random":
    print(*[int.from_bytes(os.urandom(4), "little") for _ in bots], sep="\n")
elif form == "orphans":
    subprocess.Popen(["sleep", bots[0][0]], start_new_session=True)
    print(*scores, sep="\n")
elif form == "talkative":
    sys.stderr.write("x" * 300_000)
    with open(log, "w") as file:
        file.write(os.urandom(20_000).hex())
    print(*scores, sep="\n")

"""Small referees and bots with the habits of real ones."""

import random
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
PYTHON = f"{sys.executable} -IS"


def script(form, seed="{seed}"):
    return f"referee:{PYTHON} {HERE}/script.py {form} {seed} {{log}} {{players}}"


def relay(*habits):
    return f"relay:{PYTHON} {HERE}/relay.py {' '.join(habits)}"


def bot(*words):
    return f"cmd:{HERE}/bot.sh {' '.join(map(str, words))}"


def entered(**specs):
    return [word for name, spec in specs.items() for word in ("-b", f"{name}={spec}")]


def rare_seconds():
    """An argument for `sleep` by which its process can be found."""
    return str(random.SystemRandom().randrange(10 ** 8, 10 ** 9))


def sleepers(seconds):
    found = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if file.read_bytes() == f"sleep\0{seconds}\0".encode():
                found.append(file.parent.name)
        except OSError:
            pass
    return found


def faults(match):
    return [seat["fault"] for seat in match["seats"]]


def ranks(match):
    return [seat["rank"] for seat in match["seats"]]

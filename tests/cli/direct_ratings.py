"""Ratings straight from their formulas, seed by seed, to check agon's one-pass sums against."""

import itertools
import math

ELO = 400 / math.log(10)
PRIOR = (ELO / 1000) ** 2


def solve(matrix, vector):
    rows = [[*row, value] for row, value in zip(matrix, vector)]
    for i, pivot in enumerate(rows):
        for row in rows:
            if row is not pivot:
                factor = row[i] / pivot[i]
                row[:] = [a - factor * b for a, b in zip(row, pivot)]
    return [row[-1] / row[i] for i, row in enumerate(rows)]


def direct_ratings(matches):
    """Each bot's Elo and standard error. All must be in one group and play on every seed."""
    names = sorted({seat["bot"] for match in matches for seat in match["seats"]})
    bots = range(len(names))
    seeds = {}
    for match in matches:
        for a, b in itertools.combinations(match["seats"], 2):
            points = (a["rank"] < b["rank"]) + (a["rank"] == b["rank"]) / 2
            seeds.setdefault(match["seed"], []).append(
                (names.index(a["bot"]), names.index(b["bot"]), points))

    logits = [0.0 for _ in bots]
    for _ in range(12):
        information = [[PRIOR * (i == j) for j in bots] for i in bots]
        residuals = [[0.0 for _ in bots] for _ in seeds]
        for residual, outcomes in zip(residuals, seeds.values()):
            for a, b, points in outcomes:
                chance = 1 / (1 + math.exp(logits[b] - logits[a]))
                for i, j, sign in (a, b, 1), (b, a, -1):
                    residual[i] += sign * (points - chance)
                    information[i][i] += chance * (1 - chance)
                    information[i][j] -= chance * (1 - chance)
        totals = [sum(column) for column in zip(*residuals)]
        step = solve(information, [totals[i] - PRIOR * logits[i] for i in bots])
        logits = [logit + move for logit, move in zip(logits, step)]

    count = len(seeds)
    shifts = [solve(information, [residual[i] - totals[i] / count for i in bots])
              for residual in residuals]
    return {names[i]: (ELO * logits[i],
                       ELO * math.sqrt(sum(s[i] ** 2 for s in shifts) * count / (count - 1)))
            for i in bots}

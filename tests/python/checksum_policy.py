"""A policy whose every choice depends on all of its observation and mask. It is also a bot."""

import sys
import zlib

import numpy as np

import agon


def policy_for(game):
    parts = agon.Match(game).action_parts

    def choose(observation, mask):
        luck, action = zlib.crc32(observation.tobytes() + mask.tobytes()), []
        for name, values in parts.items():
            allowed, mask = np.flatnonzero(mask[:len(values)]), mask[len(values):]
            action.append(allowed[luck % len(allowed)])
        return action if len(parts) > 1 else action[0]

    return lambda observations, masks: list(map(choose, observations, masks))


if __name__ == "__main__":
    agon.run_bot(policy_for(sys.argv[1]), sys.argv[2])

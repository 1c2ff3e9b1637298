"""Learns when to hit by Monte Carlo control, and prints the least total that it stands on."""

import random
import sys
from collections import defaultdict

from vingtun_env import Observation, VingtunEnv

STAND, HIT = 0, 1
# The share of moves that are made at random, so that every one gets tried.
EXPLORATION = 0.2

Values = dict[Observation, list[float]]


def learn(env: VingtunEnv, episodes: int, seed: int = 1) -> Values:
    """The mean reward after each action, for each observation."""
    values: Values = defaultdict(lambda: [0.0, 0.0])
    visits: dict[tuple[Observation, int], int] = defaultdict(int)
    chance = random.Random(seed)
    for episode in range(episodes):
        seen, _ = env.reset(seed=seed if episode == 0 else None)
        made, ended, reward = [], False, 0.0
        while not ended:
            seen = seen._replace(pair=0)  # This game has no splitting, so a pair plays as its total does.
            action = chance.randrange(2) if chance.random() < EXPLORATION else best(values, seen)
            made.append((seen, action))
            seen, reward, ended, _, _ = env.step(action)
        for seen, action in made:
            visits[seen, action] += 1
            values[seen][action] += (reward - values[seen][action]) / visits[seen, action]
    return values


def best(values: Values, seen: Observation) -> int:
    return HIT if values[seen][HIT] > values[seen][STAND] else STAND


def stands_from(values: Values, upcard: int, soft: bool) -> int:
    hits = [total for total in range(12, 21) if best(values, Observation(total, upcard, soft)) == HIT]
    return max(hits, default=11) + 1


if __name__ == "__main__":
    with VingtunEnv() as table:
        assert isinstance(table, VingtunEnv)
        learnt = learn(table, int(sys.argv[1]) if len(sys.argv) > 1 else 500_000)
    print("upcard", *(f"{upcard:3}" for upcard in range(2, 12)))
    for name in ("hard", "soft"):
        print(f"{name:6}", *(f"{stands_from(learnt, up, name == 'soft'):3}" for up in range(2, 12)))

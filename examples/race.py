"""Prints how many times as many episodes a second we play as Gymnasium's own Blackjack-v1."""

import statistics
import time
from typing import Any

import gymnasium as gym

from vingtun_env import VingtunEnv

EPISODES = 10_000
TURNS = 21


def seconds(env: gym.Env[Any, Any]) -> float:
    started = time.perf_counter()
    for _ in range(EPISODES):
        (total, *_), _ = env.reset()
        ended = False
        while not ended:
            (total, *_), _, ended, _, _ = env.step(int(total < 17))
    return time.perf_counter() - started


if __name__ == "__main__":
    with gym.make("Blackjack-v1", sab=True) as theirs, VingtunEnv() as ours:
        ratios = [seconds(theirs) / seconds(ours) for _ in range(TURNS)]
    print(f"{statistics.median(ratios):.2f} times as fast ({min(ratios):.2f} to {max(ratios):.2f})")

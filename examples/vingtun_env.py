"""Any vingtun game as a Gymnasium environment, by way of `vingtun play --json`."""

import json
import subprocess
from collections.abc import Sequence
from typing import Any

import gymnasium as gym
from gymnasium import spaces

Observation = tuple[int, int, int]
Info = dict[str, Any]

# Room for any total, a bust one included.
TOTALS = 256


class VingtunEnv(gym.Env[Observation, int]):
    """An episode is one round for a bet of 1, and its reward is the round's net.

    An observation is the hand's total, the total of the dealer's face-up cards, and whether
    the hand is soft. An action is a place in `moves`, and `info["moves"]` lists the legal
    ones. A round that ends on the deal takes one step, whatever the action.
    """

    def __init__(
        self,
        game: str = "sutton-barto",
        moves: Sequence[str] = ("stand", "hit"),
        options: Sequence[str] = (),
        program: str = "vingtun",
    ) -> None:
        self.moves = list(moves)
        self.action_space = spaces.Discrete(len(moves))  # type: ignore[assignment]
        self.observation_space = spaces.Tuple([spaces.Discrete(n) for n in (TOTALS, TOTALS, 2)])
        command = [program, "play", game, "--json", "--bankroll", "1e15", *options]
        self._table = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._report = self._read()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        if seed is not None:
            self._say(f"seed {seed}")
        elif self._report["asks"]:
            self._say("auto")  # The last episode was left unfinished.
        self._say("deal")
        return self._observe()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        if self._report["asks"]:
            self._say(self.moves[action])
        observation, info = self._observe()
        ended = self._report["round"]
        return observation, ended["net"] if ended else 0.0, bool(ended), False, info

    def close(self) -> None:
        if self._table.poll() is None:
            self._table.communicate()

    def _observe(self) -> tuple[Observation, Info]:
        asks = self._report["asks"]
        hand = self._report["hands"][asks["hand"] if asks else -1]
        observation = (int(hand["total"]), int(self._report["dealer"]["total"]), int(hand["soft"]))
        return observation, {"moves": asks["moves"] if asks else self.moves}

    def _say(self, line: str) -> None:
        assert self._table.stdin
        self._table.stdin.write(line.encode() + b"\n")
        self._table.stdin.flush()
        report = self._read()
        if report["error"]:
            raise ValueError(report["error"])
        self._report = report

    def _read(self) -> Info:
        assert self._table.stdout
        line = self._table.stdout.readline()
        if not line:
            raise RuntimeError("vingtun has stopped, and has said why above")
        report: Info = json.loads(line.decode())
        return report

"""Any vingtun game as a Gymnasium environment, by way of `vingtun play --json`."""

import os
import select
import subprocess
from collections.abc import Sequence
from typing import Any

import gymnasium as gym
import orjson
from gymnasium import spaces

Observation = tuple[int, int, int]
Info = dict[str, Any]

# Room for any total, a bust one included.
TOTALS = 256
# How often to look for an answer before sleeping. Windows cannot look at a pipe.
LOOKS = 100 if os.name == "posix" else 0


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
        parts = [spaces.Discrete(size) for size in (TOTALS, TOTALS, 2)]
        self.observation_space = spaces.Tuple(parts)  # type: ignore[assignment]
        command = [program, "play", game, "--json", "--bankroll", "1e15", *options]
        self._table = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._report: Info = orjson.loads(self._exchange([], 1)[0])
        self._next_round = b""

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        if seed is not None:
            self._next_round = self._exchange([f"seed {seed}", "deal"], 2)[1]
        elif self._report["asks"]:  # The last episode was left unfinished.
            self._next_round = self._exchange(["auto", "deal"], 2)[1]
        dealt, self._next_round = self._next_round or self._exchange(["deal"], 1)[0], b""
        self._take(dealt)
        return self._observe()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        if self._report["asks"]:
            # Dealing at once spares a wait. If the round goes on, that is refused, and does no harm.
            moved, dealt = self._exchange([self.moves[action], "deal"], 2)
            self._take(moved)
            self._next_round = dealt if self._report["round"] else b""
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

    def _take(self, line: bytes) -> None:
        report = orjson.loads(line)
        if report["error"]:
            raise ValueError(report["error"])
        self._report = report

    def _exchange(self, commands: list[str], answers: int) -> list[bytes]:
        assert self._table.stdin and self._table.stdout
        os.write(self._table.stdin.fileno(), "\n".join([*commands, ""]).encode())
        pipe, text = self._table.stdout.fileno(), b""
        while text.count(b"\n") < answers:
            # Falling asleep and being woken takes longer than the answer does.
            for _ in range(LOOKS):
                if select.select([pipe], [], [], 0)[0]:
                    break
                os.sched_yield()
            if not (more := os.read(pipe, 1 << 16)):
                raise RuntimeError("vingtun has stopped, and has said why above")
            text += more
        return text.splitlines()

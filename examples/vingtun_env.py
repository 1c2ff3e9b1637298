"""Any vingtun game as a Gymnasium environment, by way of `vingtun play --json`."""

import os
import select
import subprocess
from collections.abc import Sequence
from typing import Any, NamedTuple

import gymnasium as gym
import numpy as np
import orjson
from gymnasium import spaces

Info = dict[str, Any]

# Room for any total, a bust one included.
TOTALS = 256
# How often to look for an answer before sleeping. Windows cannot look at a pipe.
LOOKS = 100 if os.name == "posix" else 0
# These moves are actions 0 to 3 in every game. They risk the least, so they stand in for an illegal action.
FIRST_MOVES = ("stand", "hit", "decline", "keep")


class Observation(NamedTuple):
    """A total of 7½ is a `total` of 7 with `half` set. The last four fields are each 0 or 1."""

    total: int
    dealer_total: int
    soft: int
    pair: int = 0
    half: int = 0
    dealer_half: int = 0


class VingtunEnv(gym.Env[Observation, int]):
    """An episode is one round for a bet of 1, and its reward is the round's net.

    If the stake rides on to the next round, the episode goes on until the stake is settled.

    An observation describes the hand that is asked and the dealer's face-up cards. For a banker, it
    describes the bank's hand and the first punter's face-up cards.

    An action is an index into `moves`, which lists every move of the game. `info["action_mask"]` has
    a 1 for each legal action, and an illegal action is played as the first legal one. A round that
    asks for no move takes one step, in which only standing is legal.
    """

    def __init__(
        self,
        game: str = "sutton-barto",
        *,
        options: Sequence[str] = (),
        program: str = "vingtun",
        render_mode: str | None = None,
    ) -> None:
        if render_mode is not None:
            raise ValueError(f"this environment draws nothing, so render_mode cannot be {render_mode!r}")
        command = [program, "play", game, "--json", "--bankroll", "1e15", *options]
        self._table = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._table.stdin and self._table.stdout
        self._commands = self._table.stdin.fileno()
        self._answers = self._table.stdout.fileno()
        self._is_dealing = False
        self._receive()  # The table starts with a line that answers no command.
        self._send("rules")
        self._report = self._receive()
        self.moves: list[str] = list(dict.fromkeys([*FIRST_MOVES, *self._report["result"]["moves"]]))
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self.action_space = spaces.Discrete(len(self.moves))  # type: ignore[assignment]
        parts = [spaces.Discrete(size) for size in (TOTALS, TOTALS, 2, 2, 2, 2)]
        self.observation_space = spaces.Tuple(parts)  # type: ignore[assignment]

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        if seed is None and self._report["asks"]:  # The last episode was left unfinished.
            self._play("auto")
        if seed is None and self._stake_rides():
            # Only a fresh start takes a riding stake off the table.
            seed = int(self.np_random.integers(2**32))
        if seed is not None:
            if self._is_dealing:
                self._receive()
                self._is_dealing = False
            self._play(f"seed {seed}")
        self._deal()
        return self._observe()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        if asks := self._report["asks"]:
            move = self.moves[action]
            if move not in asks["moves"]:
                move = min(asks["moves"], key=self._actions.__getitem__)
            self._play(move)
        reward = self._report["round"]["net"] if self._report["round"] else 0.0
        stake_rides = self._stake_rides()
        is_over = bool(self._report["round"]) and not stake_rides
        if stake_rides:
            self._deal()
        observation, info = self._observe()
        return observation, reward, is_over, False, info

    def close(self) -> None:
        if self._table.poll() is None:
            # Closing the pipe is not enough, since a process that was forked from this one holds it open.
            self._table.communicate(b"quit\n")

    def _deal(self) -> None:
        if not self._is_dealing:
            self._send("deal")
        self._take_report()

    def _play(self, command: str) -> None:
        self._send(command)
        self._take_report()

    def _take_report(self) -> None:
        self._is_dealing = False
        report = self._receive()
        if report["error"]:
            raise ValueError(report["error"])
        self._report = report
        if report["round"]:
            # The table deals the next round while the learner is busy with this one.
            self._send("deal")
            self._is_dealing = True

    def _punter_hands(self) -> list[Info]:
        """The learner's own hands or, for a banker, all the hands that play against the bank."""
        own: list[Info] = self._report["hands"]
        return own or [hand for seat in self._report["others"] for hand in seat["hands"]]

    def _stake_rides(self) -> bool:
        return bool(self._report["round"]) and any(hand.get("rides") for hand in self._punter_hands())

    def _observe(self) -> tuple[Observation, Info]:
        asks = self._report["asks"]
        if self._report["hands"]:
            hand = self._report["hands"][asks["hand"] if asks else -1]
            opponent = self._report["dealer"]
        else:  # The learner holds the bank.
            hand = self._report["dealer"]
            opponent = self._punter_hands()[0]
        total, half = divmod(int(2 * hand["total"]), 2)
        dealer_total, dealer_half = divmod(int(2 * opponent["total"]), 2)
        observation = Observation(
            total, dealer_total, int(hand["soft"]), int(hand.get("pair", False)), half, dealer_half
        )
        legal = asks["moves"] if asks else ["stand"]
        mask = np.zeros(len(self.moves), dtype=np.int8)
        for move in legal:
            mask[self._actions[move]] = 1
        return observation, {"action_mask": mask, "moves": legal}

    def _send(self, command: str) -> None:
        os.write(self._commands, f"{command}\n".encode())

    def _receive(self) -> Info:
        """The answer to the last command. No other answer is ever on its way."""
        line = b""
        while not line.endswith(b"\n"):
            # Falling asleep and being woken takes longer than the answer does.
            for _ in range(LOOKS):
                if select.select([self._answers], [], [], 0)[0]:
                    break
                os.sched_yield()
            if not (more := os.read(self._answers, 1 << 16)):
                raise RuntimeError("vingtun has stopped, and has said why above")
            line += more
        report: Info = orjson.loads(line)
        return report

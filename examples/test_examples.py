import subprocess
import threading
from pathlib import Path

import gymnasium as gym
import orjson
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env

from learn import HIT, STAND, best, learn
from vingtun_env import Observation, VingtunEnv


def built_in_games() -> list[str]:
    answers = subprocess.run(["vingtun", "play", "--json"], input=b"game\n", capture_output=True, check=True)
    return orjson.loads(answers.stdout.splitlines()[-1])["result"]["games"]


def stacked(game: str, cards: str, *options: str) -> VingtunEnv:
    return VingtunEnv(game, options=["--cards", cards, *options])


def legal(env: VingtunEnv, info: dict) -> set[str]:
    return {move for move, is_legal in zip(env.moves, info["action_mask"], strict=True) if is_legal}


@pytest.mark.parametrize("game", built_in_games())
def test_gymnasium_accepts_the_environment(game: str) -> None:
    with VingtunEnv(game) as env:
        check_env(env, skip_render_check=True)


@pytest.mark.parametrize("game", built_in_games())
@pytest.mark.parametrize("is_masked", [True, False])
def test_random_actions_finish_every_round(game: str, is_masked: bool) -> None:
    with VingtunEnv(game) as env:
        env.action_space.seed(1)
        env.reset(seed=1)
        for _ in range(300):
            (_, info), ended = env.reset(), False
            while not ended:
                assert legal(env, info) == set(info["moves"])
                action = env.action_space.sample(info["action_mask"] if is_masked else None)
                observation, _, ended, _, info = env.step(action)
                assert observation in env.observation_space


@pytest.mark.parametrize(
    ("game", "cards", "moves", "net"),
    [
        ("blackjack", "6S 10H 5C 7D KS", ["double"], 2),
        ("blackjack", "8S 10H 8C 7D KS KH", ["split", "stand", "stand"], 2),
        ("blackjack", "10S AH 9C KD", ["insure"], 0),
        ("blackjack", "10S AH 9C KD", ["decline"], -1),
        ("zappit", "10S 10H 6C 9D KS KH", ["zap", "stand"], 1),
        ("home-pontoon", "6S 10H 4C 8D KS", ["3", "buy", "stand"], 6),
    ],
)
def test_each_kind_of_move_is_an_action(game: str, cards: str, moves: list[str], net: int) -> None:
    with stacked(game, cards) as env:
        _, info = env.reset()
        for move in moves:
            assert move in legal(env, info)
            _, reward, ended, _, info = env.step(env.moves.index(move))
        assert (reward, ended) == (net, True)


def test_a_private_action_of_a_script_is_a_move(tmp_path: Path) -> None:
    script = tmp_path / "game.rhai"
    script.write_text('const _TWO = action("two", #{ draw: 2 });\nfn moves(hand, dealer) { [STAND, _TWO] }')
    with stacked(str(script), "2S 10H 3C 7D 4S 5S") as env:
        env.reset()
        assert env.step(env.moves.index("two"))[0].total == 14


def test_an_illegal_action_stands() -> None:
    with stacked("blackjack", "6S 10H 5C 7D KS") as env:
        observation, info = env.reset()
        assert (observation, legal(env, info)) == (Observation(11, 10, 0), {"hit", "stand", "double"})
        assert env.step(env.moves.index("split"))[:3] == (Observation(11, 17, 0), -1, True)


def test_a_half_point_is_observed() -> None:
    with stacked("siete-y-media", "7S 5H KC") as env:
        env.reset()
        seven = env.step(env.moves.index("1"))[0]
        seven_and_a_half = env.step(HIT)[0]
    assert (seven.total, seven.half) == (7, 0)
    assert (seven_and_a_half.total, seven_and_a_half.half) == (7, 1)


@pytest.mark.parametrize(
    ("cards", "total", "pair"),
    [("8S 9H 8C 7D", 16, 1), ("10S 9H 6C 7D", 16, 0), ("10S 9H KC 7D", 20, 1), ("8S AH 8C 7D", 16, 1)],
)
def test_a_pair_is_observed_even_while_insurance_is_offered(cards: str, total: int, pair: int) -> None:
    with stacked("blackjack", cards) as env:
        observation, _ = env.reset()
    assert (observation.total, observation.pair) == (total, pair)


def test_an_episode_lasts_until_a_riding_stake_is_settled() -> None:
    # The first round ties at 14, and the second is won for the doubled stake. The third is lost.
    with stacked("quinze", "9S 9H 5S 5H  9C 8D 5C 9D  8S 8H 6S") as env:
        env.reset()
        steps = [env.step(action)[1:3] for action in (HIT, STAND, HIT, STAND)]
        assert steps == [(0, False), (0, False), (0, False), (2, True)]
        env.reset()
        assert env.step(STAND)[1:3] == (-1, True)


def test_no_stake_rides_across_a_reset(tmp_path: Path) -> None:
    script = tmp_path / "game.rhai"
    script.write_text(
        'const EXTENDS = "quinze";\n'
        'fn outright(hand, dealer) { if hand.len > 1 { win("drew") } }\n'
        'fn showdown(hand, dealer) { ride("stood", 2) }'
    )
    with VingtunEnv(str(script)) as env:
        env.reset(seed=1)
        for _ in range(20):
            env.step(STAND)
            env.reset()
            assert env.step(HIT)[1:3] == (1, True)
            env.reset()


def test_a_render_mode_of_none_is_accepted() -> None:
    with gym.make(EnvSpec("Vingtun-v0", entry_point=VingtunEnv), render_mode=None) as env:
        env.reset(seed=1)
    with pytest.raises(ValueError, match="draws nothing"):
        VingtunEnv(render_mode="human")


def test_a_banker_observes_the_bank_and_wins_what_the_punter_loses() -> None:
    with stacked("vingt-un", "6S 4S QH 2S 10D", "--bank", "you") as env:
        env.reset()
        assert env.step(STAND)[:3] == (Observation(6, 26, 0), 1, True)


@pytest.mark.parametrize("game", ["vingt-un", "vingt-et-un", "siete-y-media", "quinze"])
def test_a_banker_finishes_every_round(game: str) -> None:
    with VingtunEnv(game, options=["--bank", "you"]) as env:
        check_env(env, skip_render_check=True)
        env.action_space.seed(1)
        env.reset(seed=1)
        for _ in range(100):
            (_, info), ended = env.reset(), False
            while not ended:
                observation, _, ended, _, info = env.step(env.action_space.sample(info["action_mask"]))
                assert observation in env.observation_space


def test_close_returns_while_a_forked_vector_environment_lives() -> None:
    env = VingtunEnv()
    vector = gym.vector.AsyncVectorEnv([lambda: VingtunEnv("blackjack")] * 2, context="fork")
    try:
        _, info = vector.reset(seed=1)
        closing = threading.Thread(target=env.close, daemon=True)
        closing.start()
        closing.join(timeout=30)
        assert not closing.is_alive()
        for _ in range(50):
            *_, info = vector.step(vector.action_space.sample(tuple(info["action_mask"])))
    finally:
        vector.close()


def test_the_learner_finds_the_plain_plays_of_sutton_and_barto() -> None:
    with VingtunEnv() as env:
        values = learn(env, 20_000)
    assert [best(values, Observation(total, 10, 0)) for total in (11, 19, 20)] == [HIT, STAND, STAND]

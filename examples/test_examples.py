import pytest
from gymnasium.utils.env_checker import check_env

from learn import HIT, STAND, best, learn
from vingtun_env import VingtunEnv


def test_gymnasium_accepts_the_environment():
    with VingtunEnv() as env:
        check_env(env, skip_render_check=True)


def test_a_round_pays_its_net_and_an_illegal_move_is_refused():
    cards = ["--cards", "6S 10H 5C 7D KS"]
    with VingtunEnv("blackjack", ["split", "double"], cards) as env:
        assert env.reset() == ((11, 10, 0), {"moves": ["hit", "stand", "double"]})
        with pytest.raises(ValueError, match="cannot split"):
            env.step(0)
        assert env.step(1)[1:3] == (2.0, True)


def test_the_learner_finds_the_plain_plays_of_sutton_and_barto():
    with VingtunEnv() as env:
        values = learn(env, 20_000)
    assert [best(values, (total, 10, 0)) for total in (11, 19, 20)] == [HIT, STAND, STAND]

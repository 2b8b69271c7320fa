import sys

import numpy as np
import pytest

import emm


def recurse(game, state):
    return recurse(game, state)


def spin(game, state):
    while True:
        state += 1


@pytest.mark.parametrize(
    ("f", "said"),
    [
        (recurse, "for ever"),
        (spin, "does not finish"),
        (lambda game, state: 1 / 0, "ZeroDivisionError"),
        (lambda game, state: sys.exit(), "SystemExit"),
        (lambda game, state: None if game.inner else game.utility(state), "None"),
        (lambda game, state: "12", "not a number"),
        (lambda game, state: float("nan"), "nan"),
        (lambda game, state: np.int64(99), "gives 99;"),
    ],
)
def test_a_broken_function_is_told_what_it_did(f, said):
    feedback = emm.check_function(f)
    assert feedback.score == 0
    assert said in str(feedback)


def test_an_exception_is_traced_to_the_students_own_line():
    def careless(game, state):
        for branch in game.branches(state):
            game.kind(branch)
        return game.utility(state)

    assert "to run was: game.kind(branch)" in str(emm.check_function(careless))


def test_printing_is_silenced(capsys):
    emm.check_function(lambda game, state: print("here") or 1)
    assert capsys.readouterr().out == ""

"""Games as students miswrite them, through every way of solving or playing one."""

import math
import subprocess
import sys
from fractions import Fraction as F
from functools import cached_property
from itertools import count
from types import SimpleNamespace

import pytest

import emm
from emm import Branch, Kind, TreeError
from emm.algorithms import checked, endless

SOLVERS = {
    "expectiminimax": emm.expectiminimax,
    "search": lambda game: emm.search(game).value,
    "value_iteration": lambda game: emm.value_iteration(game).value(),
    "expand": lambda game: emm.expectiminimax(emm.expand(game)),
}
ENTRIES = SOLVERS | {"simulate": lambda game: emm.simulate(game, 20), "play": emm.play}
each_solver = pytest.mark.parametrize("solve", SOLVERS.values(), ids=SOLVERS)
each_entry = pytest.mark.parametrize("enter", ENTRIES.values(), ids=ENTRIES)


def game(start, kind, branches, utility=lambda state: state):
    return SimpleNamespace(start=start, kind=kind, branches=branches, utility=utility)


def one_step(kind, branches, utility=lambda state: state):
    return game(0, lambda state: Kind.LEAF if state else kind, lambda state: branches(), utility)


def coin(heads, tails):
    return one_step(Kind.CHANCE, lambda: [Branch("H", 1, heads), Branch("T", 2, tails)])


class Pot:
    points = 0


def toss(branches):
    return game([0], lambda s: Kind.LEAF if s[0] else Kind.CHANCE, branches, lambda s: s[0])


def change_then_copy(state):
    for n in 1, 2:
        state[0] += n
        yield Branch(str(n), list(state), F(1, 2))


def change_then_undo(state):
    for n in 1, 2:
        state[0] = n
        yield Branch(str(n), state, F(1, 2))
        state[0] = 0


def share_one_copy(state):
    copy, found = list(state), []
    for n in 1, 2:
        copy[0] = n
        found.append(Branch(str(n), copy, F(1, 2)))
    return found


def change_a_part(state):
    state[1].points += 1
    return [Branch("on", (1, state[1]))]


MISWRITTEN = {
    "has a probability": one_step(Kind.MAX, lambda: [Branch("a", 1), Branch("b", 2, F(1, 2))]),
    "'b' has a prob": one_step(Kind.MIN, lambda: iter([Branch("a", 1), Branch("b", 2, 0)])),
    "Branch 'T' needs a probability": coin(1, None),
    "negative": coin(2, -1),
    "the text '0.5'": coin(0.5, "0.5"),
    "nan, which is not a number": coin(1, math.nan),
    "sum to 1.02": coin(0.51, 0.51),
    "sum to 5/6": coin(F(1, 2), F(1, 3)),
    r"Branch.*gave \('b', 2\)": one_step(Kind.MAX, lambda: [Branch("a", 1), ("b", 2)]),
    r"Branch.*gave \('H', 1, 1\)": one_step(Kind.CHANCE, lambda: [("H", 1, 1)]),
    "is a return missing": one_step(Kind.MAX, lambda: None),
    "gave only Branch": one_step(Kind.MAX, lambda: Branch("a", 1)),
    "no branches": one_step(Kind.MAX, lambda: iter([])),
    "its kind is 'MAX'": one_step("MAX", list),
    r"its kind is \[": one_step([Kind.MAX], list),
    "is a class": emm.games.Pig,
    r"no utility\(state\)": one_step(Kind.MAX, list, None),
    "start is a method": type("Nim", (), {"start": lambda self: 0})(),
    "immutable": game((0, Pot()), lambda s: "leaf" if s[0] else "max", change_a_part, len),
}


@each_entry
@pytest.mark.parametrize("cause", MISWRITTEN)
def test_a_miswritten_game_is_refused(enter, cause):
    with pytest.raises(TreeError, match=cause):
        enter(MISWRITTEN[cause])


@each_entry
@pytest.mark.parametrize("branches", [change_then_copy, change_then_undo, share_one_copy])
def test_a_list_that_is_changed_is_refused(enter, branches):
    with pytest.raises(TreeError, match="immutable|hashable"):
        enter(toss(branches))


@each_entry
@pytest.mark.parametrize("utility", [None, "3", (1, -1), math.nan])
def test_a_utility_must_be_a_number(enter, utility):
    with pytest.raises(TreeError, match="its utility is .* not a number"):
        enter(one_step(Kind.CHANCE, lambda: [Branch("a", 1, 1)], lambda state: utility))


@each_solver
def test_a_generator_of_floats_that_nearly_sum_to_one(solve):
    odds = [math.exp(n) / sum(map(math.exp, range(1, 8))) for n in range(1, 8)]
    spin = one_step("chance", lambda: (Branch(str(n), n, p) for n, p in enumerate(odds, 1)))
    assert solve(spin) == pytest.approx(sum(n * p for n, p in enumerate(odds, 1)))


def test_the_reference_takes_lists_that_are_left_unchanged():
    lists = toss(lambda state: [Branch(str(n), [n], F(1, 2)) for n in (1, 2)])
    assert emm.expectiminimax(lists) == F(3, 2)


@each_solver
def test_an_object_may_cache_what_it_works_out(solve):
    class Pile:
        def __init__(self, size):
            self.size = size

        @cached_property
        def smaller(self):
            return Pile(self.size - 1)

    def moves(pile):
        return [Branch("a", pile.smaller), Branch("b", pile.smaller)]

    assert solve(game(Pile(3), lambda p: "max" if p.size else "leaf", moves, lambda p: 7)) == 7


@pytest.fixture
def low_limits(monkeypatch):
    monkeypatch.setattr(endless, "MAX_STEPS", 500)
    monkeypatch.setattr(checked, "MAX_NODES", 500)


@each_entry
def test_states_that_never_end(enter, low_limits):
    with pytest.raises(TreeError, match="never"):
        enter(game(0, lambda state: Kind.MAX, lambda state: [Branch("on", state + 1)]))


@each_entry
def test_states_that_nest_without_end(enter, monkeypatch):
    monkeypatch.setattr(endless, "MAX_STEPS", 3000)
    with pytest.raises(TreeError, match="never"):
        enter(game((), lambda state: Kind.MAX, lambda state: [Branch("on", (state, "on"))]))


@each_entry
def test_branches_that_never_end(enter, low_limits):
    with pytest.raises(TreeError, match="never to end"):
        enter(one_step(Kind.MAX, lambda: (Branch(str(n), n) for n in count(1))))


@each_solver
def test_a_turn_count_makes_a_looping_game_endless(solve, low_limits):
    def moves(turn):
        return [Branch("stop", -1), Branch("wait", turn + 1)]

    with pytest.raises(TreeError, match="never"):
        solve(game(0, lambda turn: Kind.LEAF if turn < 0 else Kind.MAX, moves))


@pytest.mark.parametrize("solve", [emm.expectiminimax, emm.search, emm.value_iteration])
def test_states_that_compare_by_identity(solve, low_limits):
    class Square:
        pass

    with pytest.raises(TreeError, match="does not equal itself"):
        solve(game(Square(), lambda state: Kind.MAX, lambda state: [Branch("wait", Square())]))


def test_many_states_are_not_taken_for_endless_ones(low_limits):
    assert len(emm.value_iteration(emm.games.Pig(15)).states) > 5 * endless.MAX_STEPS


@pytest.mark.parametrize("solve", [emm.expectiminimax, emm.search, emm.expand])
def test_a_cycle_is_refused_where_it_cannot_be_solved(solve):
    with pytest.raises(TreeError, match="cycle"):
        solve(emm.games.Pig())


def test_a_game_that_calls_itself_keeps_its_own_error():
    def kind(state):
        return kind(state)

    with pytest.raises(RecursionError):
        emm.expectiminimax(game(0, kind, list))


def test_ipython_shows_the_users_line_and_the_message(tmp_path):
    cell = "import emm\nemm.search(emm.games.Pig)"
    command = [sys.executable, "-m", "IPython", f"--ipython-dir={tmp_path}", "-c", cell]
    assert subprocess.run(command, capture_output=True, text=True).stdout.splitlines() == [
        "Line 2: emm.search(emm.games.Pig)",
        "TreeError: Pig is a class; make a game from it, as in Pig()",
    ]

import random
from collections import Counter

import pytest
from samples import control, reply, use

import emm
from emm.figures.pieces import EBONY, IVORY
from emm.figures.scene import Circle, Text
from emm.games.backgammon import OPENING, Backgammon, Position, Turn, board, plays
from emm.games.backgammon.partial import PartialTurn
from emm.games.presenter import Moment

MAX, MIN = emm.Kind.MAX, emm.Kind.MIN


def position(mover, opponent, bar=(0, 0)):
    counts = [[side.get(point, 0) for point in range(1, 25)] for side in (mover, opponent)]
    return Position.from_counts(*counts, bar)


def scattered(seed):
    """A few checkers among blocks and blots, often on the bar or bearing off, and a roll."""
    rng = random.Random(seed)
    reach = rng.choice([4, 6, 8, 24])
    mover = Counter(rng.randint(1, reach) for _ in range(rng.randint(1, 4)))
    free = [point for point in range(1, 25) if point not in mover]
    opponent = {point: rng.choice([1, 2, 2]) for point in rng.sample(free, 7)}
    bar = rng.choice([0, 1, 2]) if reach == 24 else 0
    return position(mover, opponent, (bar, 0)), tuple(sorted(rng.choices(range(1, 7), k=2)))


def orders(own, other, dice):
    """The rules once more: every order of steps that goes as far as it can, with its pips."""
    found = []
    for die in set(dice):
        for at in {25} if 25 in own else set(own):
            to = max(at - die, 0)
            bears_off = max(own) <= 6 and (at == die or at == max(own))
            if other.count(to) < 2 if to else bears_off:
                moved, left = [*own, to] if to else [*own], list(dice)
                moved.remove(at)
                left.remove(die)
                rest = orders(moved, [point for point in other if point != to], left)
                found += [(((at, to), *steps), die + pips) for steps, pips in rest]
    return found or [((), 0)]


def clicked(start, roll):
    """Each order of steps that the board lets MAX confirm, with the position that it plays."""
    game = Backgammon(roll, start)
    presenter, moves = game.presenter(), list(game.branches(game.start))
    found, seen, drafts = {}, set(), [None]
    while drafts:
        moment = Moment(game.start, draft=drafts.pop())
        picks = [pick for pick in presenter.picks(moment, moves) if pick.enabled]
        assert [pick for pick in picks if pick.label != "Undo"], "a dead end"
        for pick in picks:
            if pick.move is not None:
                steps = tuple(step[:2] for step in presenter.draft(moment).turn.steps)
                found[steps] = board.sides(moves[pick.move].state)
            elif pick.draft not in seen:
                seen.add(pick.draft)
                drafts.append(pick.draft)
    return found


CASES = [(OPENING, (5, 6)), (OPENING, (5, 5)), *map(scattered, range(200))]


def test_clicks_reach_every_legal_play_and_no_other():
    for start, roll in CASES:
        assert set(clicked(start, roll).values()) == {play.position for play in plays(start, roll)}


def test_clicks_allow_every_legal_order_and_no_other():
    for start, roll in CASES:
        own = [point for point in range(1, 26) for _ in range(start.mover[point])]
        other = [25 - point for point in range(1, 25) for _ in range(start.opponent[point])]
        every = orders(own, other, roll * 2 if roll[0] == roll[1] else roll)
        most = max(pips for _, pips in every)
        legal = {steps for steps, pips in every if pips == most}
        found = clicked(start, roll)
        assert legal <= set(found)
        for short_cut in set(found) - legal:  # the last checker, off with one die instead of two
            assert (len(short_cut), found[short_cut].mover[0]) == (1, 15)


@pytest.mark.parametrize(
    ("start", "steps"),
    [
        (position({24: 1}, {13: 2}), [(24, 18)]),  # either die but not both: the larger
        (position({24: 1, 8: 1}, {18: 2, 13: 2}), [(24, 19), (8, 2)]),  # 8/3 would waste the 6
    ],
)
def test_a_step_that_wastes_a_die_is_not_offered(start, steps):
    assert [step[:2] for step in PartialTurn(start, (5, 6)).next_steps()] == steps


def checkers_by_number(figure, colour):
    """Read the picture as a person would: each checker belongs to the nearest printed number."""
    items = figure.scene.items
    numbers = [item for item in items if isinstance(item, Text) and item.text.isdigit()]
    numbers = [number for number in numbers if not board.TOP < number.y < board.BOTTOM]
    checkers = [item for item in items if isinstance(item, Circle) and item.radius > 13]
    return Counter(
        int(min((n for n in numbers if n.x == c.x), key=lambda n: abs(n.y - c.y)).text)
        for c in checkers
        if c.fill == colour
    )


@pytest.mark.parametrize("player", [MAX, MIN])
@pytest.mark.parametrize("colour", [IVORY, EBONY])
def test_checkers_are_drawn_on_their_points(player, colour):
    counts = {IVORY: {24: 1, 9: 3, 4: 2}, EBONY: {2: 1, 11: 4, 20: 2}}
    sides = position(counts[IVORY], counts[EBONY])
    state = Turn(*(sides if player is MAX else sides[::-1]), player)
    assert checkers_by_number(Backgammon().draw(state), colour) == counts[colour]


def mins_move(theirs, ours, roll, label, bar=(0, 0)):
    """The presenter, and MIN's step. The counts are in the board's numbers."""
    game = Backgammon()
    state = Turn(*position(ours, theirs, bar)[::-1], MIN, roll)
    (move,) = [move for move in game.branches(state) if move.label == label]
    return game.presenter(), (state, move)


def test_mins_move_is_marked_where_it_landed():
    presenter, step = mins_move({1: 2, 12: 2}, {6: 2}, (2, 3), "24/22 13/10")
    items = presenter.picture(Moment(step[1].state, [step])).scene.items
    rims = [c for c in items if isinstance(c, Circle) and (c.fill, c.stroke) == (EBONY, board.GOLD)]
    assert {rim[:2] for rim in rims} == {board.place(point).checker(1) for point in (3, 15)}


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (({1: 2}, {9: 1}, (5, 6), "24/13"), "MIN moves from 1 to 12."),
        (({12: 2}, {9: 1}, (5, 5), "13/3(2)"), "MIN moves from 12 to 22 twice."),
        (
            ({12: 2}, {3: 1}, (3, 5), "bar/22* 13/8", (0, 1)),
            "MIN enters from the bar to 3, then moves from 12 to 17. MIN hits your blot on 3.",
        ),
        (
            ({12: 2}, {3: 2, 5: 2}, (3, 5), "pass", (0, 1)),
            "MIN dances: the roll cannot enter from the bar.",
        ),
        (({1: 1}, {4: 2, 6: 2}, (3, 5), "pass"), "MIN cannot move."),
        (
            ({20: 1, 22: 1}, {3: 1}, (3, 5), "5/off 3/off"),
            "MIN bears off from 20 and from 22. That was the last checker, so MIN wins.",
        ),
    ],
)
def test_mins_move_is_told_in_the_boards_numbers(move, words):
    presenter, step = mins_move(*move)
    assert presenter.narrate(*step) == words


def test_a_value_is_a_chance_of_winning():
    assert Backgammon().presenter().worth(200) == "a 75.0% chance of winning"


def test_undo_takes_back_one_step():
    view = emm.play(Backgammon((5, 6)))
    use(view, "Point 24, 2 checkers")
    after_one = view.session.screen
    use(view, "Point 18, 1 checker")
    use(view, "Undo")
    assert view.session.screen == after_one


def test_confirm_waits_for_the_whole_turn():
    view = emm.play(Backgammon((5, 6)))
    enabled = []
    for label in "Point 24, 2 checkers", "Point 18, 1 checker":
        use(view, label)
        enabled.append(control(view, "Confirm").enabled)
    assert enabled == [False, True]


def test_a_forced_pass_is_one_click():
    view = emm.play(Backgammon((3, 6), position({}, {19: 2, 22: 2}, (1, 0))), seed=1)
    use(view, "Pass")
    assert reply(view).startswith("You dance")

import random

import pytest
from samples import LECTURE, control, reply, restored, use

import emm

GAME = emm.games.TwoCoins()
REPEAT = "Repeat (…)"
TOSS = ["MAX", "A2, a leaf", REPEAT, "A1, a leaf", "Chance"]
SHAPE = [*TOSS, "Add branch", "B3, a leaf", REPEAT, "B2, a leaf", REPEAT, "B1, a leaf", "MIN"]


def drawn(clicks, game=GAME, **outcomes):
    view = emm.sketch(game)
    for label in clicks:
        use(view, label)
    for node, typed in outcomes.items():
        name, _, probability = typed.rpartition(" ")
        use(view, f"Name of outcome {node}", name)
        use(view, f"Probability of {node}", probability)
    return view


def is_crossed(view):
    return 'aria-label="Wrong."' in view.session.screen.reply.html


def is_finished(view):
    return "Finished." in reply(view)


def test_a_right_sketch_is_told_so():
    assert is_finished(drawn(SHAPE, C="two heads 1/4", B2="one of each 50%", B3="TT 0.25"))


@pytest.mark.parametrize("count", range(len(SHAPE) + 1))
def test_nothing_on_the_way_to_a_right_sketch_is_crossed(count):
    assert not is_crossed(drawn(SHAPE[:count]))


def test_a_to_do_does_not_say_who_acts():
    assert reply(drawn(TOSS[:3])) == "A1: Who acts here: MAX, MIN or chance?"


@pytest.mark.parametrize("clicks", [TOSS, [*TOSS, "B2, a leaf", REPEAT]])
def test_probabilities_that_leave_room_are_a_to_do(clicks):
    assert not is_crossed(drawn(clicks, B1="1/4", B2="1/4"))


def test_an_unknown_name_does_not_give_the_outcomes_away():
    said = reply(drawn(SHAPE, C="zebra 1/4", B2="1/2", B3="1/4"))
    assert said == "C: 'zebra' was not understood. Try other words, or leave the name out."


@pytest.mark.parametrize(
    ("clicks", "outcomes", "said"),
    [
        (["MIN"], {}, "it is MAX's turn"),
        (["MAX", "Add branch"], {}, "A has 3 moves"),
        (["MAX", "A1, a leaf", "MIN"], {}, "chance nodes is missing"),
        (TOSS, {"B1": "1/2", "B2": "1/2"}, "B has 2 outcomes"),
        (SHAPE, {"C": "1/3", "B2": "1/3", "B3": "1/3"}, "not equally likely"),
        (SHAPE, {"C": "HH 1/4", "B2": "HT 1/4", "B3": "TT 1/4"}, "sum to 3/4"),
        (SHAPE, {"C": "3/4", "B2": "1/2"}, "more than 1"),
    ],
)
def test_a_mistake_is_crossed_and_explained(clicks, outcomes, said):
    view = drawn(clicks, **outcomes)
    assert is_crossed(view)
    assert said in reply(view)


@pytest.mark.parametrize("first", ["A1", "A2"])
@pytest.mark.parametrize("kind", ["MIN", "Chance"])
def test_dots_leave_a_half_drawn_sibling_the_move_that_it_needs(first, kind):
    game = emm.parse("max(min(max(1, 2), 3), chance(1/2: min(1, 2), 1/2: 3))")
    other = "A2" if first == "A1" else "A1"
    clicks = ["MAX", f"{other}, a leaf", REPEAT, f"{first}, a leaf", kind]
    assert not is_crossed(drawn(clicks, game))


@pytest.mark.parametrize("seed", range(40))
def test_the_verdict_is_that_of_check_sketch(seed):
    rng = random.Random(seed)
    view = drawn(SHAPE, C="1/4", B2="1/2", B3="1/4")
    for _ in range(rng.randint(1, 3)):
        screen = view.session.screen
        one = rng.choice([c for c in [*screen.settings[1:], *screen.controls] if c.enabled])
        typed = ["HH", "HT", "", "odd"] if one.name.startswith("label") else ["", "1/4", "rest"]
        use(view, one.label, rng.choice(typed) if one.type == "text" else None)
    text = control(view, "Copy as code").copies.split('"""')[1]
    assert is_finished(view) == (emm.check_sketch(text, GAME).score == 1)


def test_work_comes_back():
    view = drawn(SHAPE, C="HH 1/4", B2="HT 1/2", B3="TT 1/4")
    assert is_finished(restored(view, emm.sketch(emm.games.TwoCoins())))


def test_each_game_keeps_its_own_work():
    keys = {emm.sketch(game).session.json["work"]["key"] for game in (GAME, LECTURE)}
    assert len(keys) == 2


def test_what_is_not_a_game_is_refused():
    with pytest.raises(emm.TreeError, match="is a class"):
        emm.sketch(emm.games.TwoCoins)

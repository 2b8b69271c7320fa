import pytest

import emm

GAMBLE = emm.parse("max(safe: 5, risky: chance(1/4: 40, 3/4: -4))")


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("seed", range(5))
def test_the_range_is_what_trying_every_leaf_gives(seed, level):
    asked = emm.question(seed, "range", level)
    (hidden,) = map(asked.tree.name, asked.annotations.payoffs)
    allowed = range(1, 22) if level == 1 else range(-10, 21)
    node = asked.tree.find("B")
    seen = [emm.expectiminimax(asked.tree.edit({hidden: x}), node) for x in allowed]
    assert asked.answers == {"lowest": min(seen), "highest": max(seen)}


def test_a_range_takes_the_bounds_that_are_given():
    asked = emm.ask(GAMBLE, "range", at="B1", bounds=(0, 100))
    assert asked.answers == {"lowest": -3, "highest": 22}


def test_the_two_ends_swapped_are_recognised():
    feedback = emm.ask(GAMBLE, "range", bounds=(0, 100)).mark({"lowest": 22, "highest": -3})
    assert str(feedback).count("the wrong way round") == 2


def test_the_leafs_own_bound_is_recognised():
    feedback = emm.ask(GAMBLE, "range", bounds=(0, 100)).mark({"highest": 100})
    assert "the hidden leaf's own highest value" in str(feedback)


def test_each_ends_hint_puts_in_its_own_bound():
    hints = emm.ask(GAMBLE, "range", bounds=(0, 100)).mark({}).hints
    assert hints["lowest"][1] == "Work out 1/4 × 0 + 3/4 × (−4)."
    assert hints["highest"][1] == "Work out 1/4 × 100 + 3/4 × (−4)."

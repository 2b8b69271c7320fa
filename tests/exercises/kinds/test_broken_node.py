from fractions import Fraction

import pytest
from samples import LECTURE

import emm


def sum_shown(asked, node):
    tree = asked.tree
    return sum(Fraction(asked.annotations.probability(tree, one)) for one in tree.children(node))


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("seed", range(5))
def test_the_figure_shows_just_one_broken_node(seed, level):
    asked = emm.question(seed, "broken-node", level)
    sums = {asked.tree.name(node): sum_shown(asked, node) for node in asked.tree.children(0)}
    broken = {name: total for name, total in sums.items() if total != 1}
    assert broken == {asked.answers["node"]: asked.answers["sum"]}


def test_a_broken_node_is_the_one_above_the_named_outcome():
    assert emm.ask(LECTURE, "broken-node", at="C2").answers["node"] == "C"


def test_a_legal_node_is_shown_to_add_up():
    feedback = emm.ask(LECTURE, "broken-node", at="C2").mark({"node": "B"})
    assert "Under B: 1/6 + 2/3 + 1/6 = 1. So that node is legal." in str(feedback)

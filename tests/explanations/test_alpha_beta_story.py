from hypothesis import given
from strategies import trees

import emm
from emm.explanations.steps import frames


def told(tree):
    return " ".join(frame.sentence for frame in frames(tree, "alphabeta"))


@given(trees())
def test_it_never_speaks_of_a_range_of_leaves(tree):
    assert "Every leaf" not in told(tree)


def test_it_gives_the_comparison_behind_a_cut():
    assert "Now α ≥ β, as 3 ≥ 2" in told(emm.parse("[[3,12,8],[2,4,6]]"))

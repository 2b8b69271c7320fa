import pytest

from emm.errors import MAX_LEVELS, MAX_NODES, TreeError, at, check_size


@pytest.mark.parametrize(("what", "limit"), [("levels", MAX_LEVELS), ("nodes", MAX_NODES)])
def test_a_tree_may_reach_a_limit_but_not_pass_it(what, limit):
    check_size(**{what: limit})
    with pytest.raises(TreeError, match=f"{limit:,} {what}"):
        check_size(**{what: limit + 1})


def test_places_go_in_front_of_a_refusal_from_the_outside_in():
    with pytest.raises(TreeError, match="^a.csv: line 3: no$"), at("a.csv"), at("line 3"):
        raise TreeError("no")

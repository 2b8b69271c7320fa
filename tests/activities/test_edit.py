import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import LECTURE, control, reply, use
from strategies import trees

import emm

SHORT = "max(safe: 5, risky: chance(1/2: 0, 1/3: 12), other: min(1, 2))"


@pytest.fixture
def view():
    return emm.explore(LECTURE)


def test_a_new_leaf_changes_the_best_move(view):
    use(view, "Value of C1", "-60")
    assert "max(8.5, 5) = 8.5, so MAX plays left" in reply(view)


def test_a_broken_paste_marks_its_node(view):
    use(view, "Whole tree", SHORT)
    assert reply(view).startswith("B: The probabilities sum to 5/6")


def test_only_the_values_that_depend_on_a_broken_node_are_unknown(view):
    use(view, "Whole tree", SHORT)
    lines = view.session.screen.figure.description.split("\n")
    assert [line.split()[-1] for line in lines] == ["unknown.", "unknown.", "1."]


def test_a_broken_paste_can_be_mended_in_the_figure(view):
    use(view, "Whole tree", SHORT)
    use(view, "Value of A1", "7")
    use(view, "Probability of B2", "rest")
    assert "max(7, 6, 1) = 7" in reply(view)


@pytest.mark.parametrize("typed", ["", "abc", "3, 4", "(", "#", "1/0", "<b>", "..."])
def test_a_bad_leaf_is_kept_and_marked(view, typed):
    use(view, "Value of B2", typed)
    assert control(view, "Value of B2").value == typed
    assert reply(view).startswith("B2:")


@pytest.mark.parametrize(
    "typed", ["max(3,\n  min(", "max\n  1/2: 3\n  mox(1)", "max(X = 1, X = 2)"]
)
def test_unreadable_text_locks_the_figure(view, typed):
    use(view, "Whole tree", typed)
    use(view, "Value of B1", "0")
    use(view, "MIN")
    assert control(view, "Whole tree").value == typed
    assert reply(view).startswith("Line ")


def test_the_best_move_is_drawn_bold(view):
    use(view, "Value of C1", "-60")
    assert "left to B (best move)" in view.session.screen.figure.description


def test_the_working_goes_from_the_selected_node_up_to_the_root(view):
    use(view, "C, a chance node")
    assert [line[0] for line in reply(view).split("\n")] == ["C", "A"]


def test_a_branch_added_to_a_chance_node_leaves_its_value(view):
    use(view, "C, a chance node")
    use(view, "Add branch")
    assert "max(8.5, 12) = 12" in reply(view)


def test_a_tree_that_becomes_one_leaf_keeps_its_value(view):
    use(view, "Leaf")
    assert reply(view) == "The value is 12."


@given(trees(3))
def test_the_value_shown_is_that_of_the_reference(tree):
    assert emm.explore(tree).session.screen.figure.alt == emm.draw(tree, values=True).alt


@given(st.data())
def test_no_run_of_clicks_and_typing_raises_a_fault(data):
    view = emm.explore(emm.parse("max(1, chance(1/2: 2, 1/2: 4))"))
    texts = st.sampled_from(["", "3", "1/2", "rest", "...", "?", "max(1, 2)", "uniform(1, x)"])
    for _ in range(6):
        screen = view.session.screen
        usable = [one for one in [*screen.settings, *screen.controls] if one.enabled]
        one = data.draw(st.sampled_from(usable))
        use(view, one.label, data.draw(texts) if one.type in ("text", "textarea") else None)
        assert "That raised" not in reply(view)

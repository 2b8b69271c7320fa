import pytest
from samples import LABELS, LECTURE, control, random_tree, reply, restored, use

import emm
from emm.formats import WRITERS

SHORT = "max(safe: 5, risky: chance(1/2: 0, 1/3: 12), other: min(1, 2))"


@pytest.fixture
def view():
    return emm.explore(LECTURE)


def text(view):
    return control(view, "Whole tree").value


def copied(view):
    names = {"emm": emm}
    exec(control(view, "Copy as code").copies, names)
    return names["tree"]


def test_a_new_leaf_changes_the_best_move(view):
    use(view, "Value of C1", "-60")
    assert "max(8.5, 5) = 8.5, so MAX plays left" in reply(view)


def test_the_text_follows_the_figure(view):
    use(view, "Value of C1", "8 1/2")
    assert emm.parse(text(view)) == LECTURE.edit({"C1": 8.5})


@pytest.mark.parametrize("ending", WRITERS)
def test_any_format_can_be_pasted(view, ending):
    tree = emm.parse("min(a: 1, b: chance(1/4: 4, 3/4: 8))")
    use(view, "Whole tree", WRITERS[ending](tree))
    use(view, "Value of A1", "9")
    assert emm.parse(text(view)) == tree.edit({"A1": 9})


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
    assert (control(view, "Value of B2").value, reply(view)[:3]) == (typed, "B2:")


def test_comments_and_spellings_survive_an_edit(view):
    typed = '# mine\nchance  # a toss\n  "#1" 25%: 4\n  # the other\n  rest: 8  # big\n# end\n'
    use(view, "Whole tree", typed)
    use(view, "Value of A1", "6")
    assert text(view) == typed.replace(": 4", ": 6")


def test_comments_outlast_their_node(view):
    use(view, "Whole tree", "max\n  1  # keep me\n  2")
    use(view, "A1, a leaf")
    use(view, "Remove")
    assert "# keep me" in text(view)


@pytest.mark.parametrize(
    "typed", ["max(3,\n  min(", "max\n  1/2: 3\n  mox(1)", "max(X = 1, X = 2)"]
)
def test_unreadable_text_locks_the_figure(view, typed):
    use(view, "Whole tree", typed)
    use(view, "Value of B1", "0")
    use(view, "MIN")
    assert (text(view), reply(view)[:5]) == (typed, "Line ")


def test_a_rounded_paste_is_noted_once(view):
    use(view, "Whole tree", "chance(0.33: 3, 0.33: 6, 0.33: 9)")
    assert reply(view).count("reading them as 1/3") == 1


def test_a_paste_too_large_to_draw_is_refused(view):
    use(view, "Whole tree", f"max({'1, ' * 1500}1)")
    assert "a figure holds 1,000" in reply(view)


@pytest.mark.parametrize(
    ("clicks", "expected"),
    [
        (["MIN"], "min(1, min(2, 4))"),
        (["Add branch"], "max(1, min(2, 4), 0)"),
        (["B, a MIN node", "Chance"], "max(1, chance(1/2: 2, 1/2: 4))"),
        (["B, a MIN node", "Leaf"], "max(1, 2)"),
        (["B, a MIN node", "Remove"], "max(1)"),
        (["A1, a leaf", "MAX"], "max(max(1, 1), min(2, 4))"),
        (["B1, a leaf", "Remove", "B1, a leaf", "Remove"], "max(1, 4)"),
        (["MIN", "Add branch", "Undo"], "min(1, min(2, 4))"),
        (["MIN", "Add branch", "Reset"], "max(1, min(2, 4))"),
        (["MIN", "Reset", "Undo"], "min(1, min(2, 4))"),
    ],
)
def test_the_toolbar(clicks, expected):
    view = emm.explore(emm.parse("max(1, min(2, 4))"))
    for label in clicks:
        use(view, label)
    assert copied(view) == emm.parse(expected)


def test_a_run_of_typing_is_undone_as_one(view):
    use(view, "Value of B1", "1")
    for typed in "-", "-6", "-60":
        use(view, "Value of C1", typed)
    use(view, "Undo")
    assert copied(view) == LECTURE.edit({"B1": 1})


@pytest.mark.parametrize("seed", range(15))
def test_the_copied_cell_rebuilds_the_tree(seed):
    tree = random_tree(seed, 3, [label for label in LABELS if label == label.strip()])
    assert copied(emm.explore(tree)) == tree


@pytest.mark.parametrize("typed", [SHORT, "max(3, ", "min(1, 2)  # mine"])
def test_work_comes_back(view, typed):
    use(view, "Whole tree", typed)
    again = restored(view, emm.explore(LECTURE))
    assert again.session.screen.controls == view.session.screen.controls

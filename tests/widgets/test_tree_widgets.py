from samples import LECTURE, click, controls

import emm


def test_the_explorer_follows_edits_and_keeps_bad_ones():
    view = emm.explore(LECTURE)
    boxes = controls(view, "Text")
    boxes["C1 value"].value = "-60"
    assert "plays left" in view.message
    boxes["B1 probability"].value = "1/3"
    assert "1/6 more than 1" in view.message and boxes["B1 probability"].value == "1/3"
    boxes["B2 probability"].value = "rest"
    assert "max(9, 5)" in view.message


def test_retyping_the_tree():
    view = emm.explore(LECTURE)
    text = controls(view, "Textarea")["Whole tree"]
    text.value = "min(<b>"
    click(view, "Use this tree")
    assert "Line 1" in view.message and text.value == "min(<b>"
    text.value = "chance(0.33: 3, 0.33: 6, 0.33: 9)"
    click(view, "Use this tree")
    assert "= 6." in view.message and "reading them as 1/3" in view.message
    assert len(controls(view, "Text")) == 6

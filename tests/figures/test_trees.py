import pytest

import emm

HUGE = emm.maximum(*range(1000))


def test_drawing_a_huge_tree_says_how_to_show_less():
    with pytest.raises(emm.TreeError, match="depth=2"):
        emm.draw(HUGE)


def test_a_notebook_shows_a_note_in_place_of_a_huge_tree():
    assert "depth=2" in HUGE._repr_html_()


def test_a_move_that_clashes_with_a_nodes_letter_is_warned_of():
    with pytest.warns(UserWarning, match="move A leads to node B"):
        emm.draw(emm.parse("max(A: min(3, 5), B: min(2, 9))"))


def test_the_way_out_of_a_clash_gives_no_warning():
    named = emm.parse("Root = max(A = min(3, 5), B = min(2, 9))")
    assert "to A" in emm.draw(named).description

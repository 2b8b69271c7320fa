from xml.etree import ElementTree

import pytest
from samples import LECTURE

import emm


@pytest.fixture(params=["in words", "as SVG"])
def blank_figure(request, tmp_path):
    if request.param == "in words":
        return emm.describe(LECTURE)
    emm.draw(LECTURE).save(tmp_path / "t.svg")
    return " ".join(ElementTree.parse(tmp_path / "t.svg").getroot().itertext())


@pytest.mark.parametrize("answer", ["8.5", "best"])
def test_a_blank_figure_gives_nothing_away(blank_figure, answer):
    assert answer not in blank_figure


def test_a_blank_figure_gives_its_leaves(blank_figure):
    assert "−18" in blank_figure


def test_a_solved_figure_gives_its_values():
    assert "Its value is 8.5" in emm.describe(LECTURE, values=True)


def test_a_leaf_that_the_working_names_shows_its_name():
    assert "leaf A1 worth 9" in emm.describe(emm.maximum(9, emm.minimum(1, 2)))

from xml.etree import ElementTree

import matplotlib.figure
import pytest

import emm

FIGURES = {
    "tree": emm.draw(emm.maximum(("<script>&\x01", 1), (r"$\bad{$", 2))),
    "chart": emm.chart("T", {"a": {1: 1, 2: 2}, "b": {1: 2, 2: 1}}, x="X", y="Y"),
}


@pytest.mark.parametrize("case", FIGURES)
@pytest.mark.parametrize(
    ("ending", "start"), [("svg", b"<svg"), ("png", b"\x89PNG"), ("pdf", b"%PDF"), ("tex", b"%")]
)
def test_the_ending_chooses_the_kind_of_file(tmp_path, case, ending, start):
    path = tmp_path / f"figure.{ending}"
    FIGURES[case].save(path)
    assert path.read_bytes().startswith(start)


def test_an_unknown_ending_is_refused(tmp_path):
    with pytest.raises(emm.TreeError, match=r"\.svg, \.png"):
        FIGURES["tree"].save(tmp_path / "figure.gif")


def test_a_label_is_not_markup_in_a_notebook():
    assert "<script>" not in FIGURES["tree"]._repr_html_()


def test_a_label_stays_text_in_svg(tmp_path):
    FIGURES["tree"].save(tmp_path / "t.svg")
    assert "<script>&" in ElementTree.parse(tmp_path / "t.svg").getroot().itertext()


def test_every_item_is_plotted():
    axes = FIGURES["tree"].plot(matplotlib.figure.Figure().add_subplot())
    assert len(axes.patches) == len(FIGURES["tree"].scene.items)

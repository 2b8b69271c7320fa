from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure
from matplotlib.path import Path as Outline
from matplotlib.transforms import Bbox
from samples import LABELS, LECTURE, LEFT, random_tree

import emm
from emm.figures import mpl
from emm.figures.annotations import solved
from emm.figures.diagram import Diagram
from emm.figures.scene import Circle, Path, Text, box


def extent(points):
    xs, ys = zip(*points)
    return Bbox.from_extents(min(xs), min(ys), max(xs), max(ys))


def ink(text):
    """Where the real glyphs fall, as opposed to the layout's estimate."""
    glyphs = mpl.outline(text)
    return extent(glyphs.vertices[glyphs.codes != Outline.CLOSEPOLY])


@pytest.mark.parametrize("seed", range(25))
def test_no_label_touches_a_label_a_node_or_a_branch(seed):
    tree = random_tree(seed, levels=3, labels=LABELS)
    diagram = Diagram(tree, solved(tree), circles=False)
    scene = diagram.scene()
    texts = {item: ink(item) for item in scene.items if isinstance(item, Text)}
    paths = [item for item in scene.items if isinstance(item, Path)]
    shapes = [extent(path.points) for path in paths if path.fill]
    lines = [Outline(pair) for path in paths if not path.fill for pair in pairwise(path.points)]
    for a, b in [*combinations(texts.values(), 2), *combinations(shapes, 2)]:
        assert not a.overlaps(b)
    for area in texts.values():
        assert area.x0 >= 0 and area.x1 <= scene.width and area.y1 <= scene.height
        assert not any(line.intersects_bbox(area, filled=False) for line in lines)
    for node in tree.nodes[1:]:
        for label in (item for item in diagram.branch(node) if isinstance(item, Text)):
            assert not any(texts[label].overlaps(shape) for shape in shapes)
            assert label.x == diagram.x[node]  # on its own branch, straight above its child
            assert diagram.y[tree.parent(node)] < label.y < diagram.y[node]


def test_blank_and_solved_share_their_geometry():
    blank, full = emm.draw(LECTURE).scene, emm.draw(LECTURE, values=True).scene
    assert (blank.width, blank.height) == (full.width, full.height)
    assert {i for i in blank.items if isinstance(i, Text) or i.fill} < set(full.items)


def test_a_blank_figure_gives_nothing_away(tmp_path):
    emm.draw(LECTURE).save(tmp_path / "t.svg")
    words = " ".join(ElementTree.parse(tmp_path / "t.svg").getroot().itertext())
    for text in words, emm.describe(LECTURE):
        assert "8.5" not in text and "best" not in text and "−18" in text
    assert "Its value is 8.5" in emm.describe(LECTURE, values=True)


def test_the_best_move_is_heavier():
    diagram = Diagram(LECTURE, solved(LECTURE), circles=False)
    assert diagram.branch(2)[0].weight > 2 * diagram.branch(1)[0].weight


def test_shapes():
    tree = emm.maximum(emm.minimum(LEFT))
    up, down, square = (Diagram(tree, solved(tree), False).inner(n)[0].points for n in range(3))
    assert up[0][1] < up[1][1] and down[0][1] > down[1][1] and len(square) == 4
    assert isinstance(Diagram(tree, solved(tree), circles=True).inner(0)[0], Circle)


def test_labels_stay_text_in_every_output(tmp_path):
    figure = emm.draw(emm.maximum(("<script>&\x01", 1), (r"$\bad{$", 2)))
    assert "<script>" not in figure._repr_html_()
    for name, start in ("t.svg", b"<svg"), ("t.png", b"\x89PNG"), ("t.pdf", b"%PDF"):
        figure.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert "<script>&" in ElementTree.parse(tmp_path / "t.svg").getroot().itertext()
    assert len(figure.plot(Figure().add_subplot()).patches) == len(figure.scene.items)


def test_a_huge_tree_says_how_to_show_less():
    tree = emm.maximum(*range(1001))
    with pytest.raises(emm.TreeError, match="depth=2"):
        emm.draw(tree)
    assert "depth=2" in tree._repr_html_()


def test_tikz_escapes_labels(tmp_path):
    emm.draw(emm.maximum(("5% & x_1 $", -2), ("\\input{x}\n", 1))).save(tmp_path / "t.tex")
    lines = (tmp_path / "t.tex").read_text("utf-8").splitlines()
    code = "".join(line for line in lines if not line.startswith("%"))
    assert r"{5\% \& x\_1 \$}" in code and "{$-$2}" in code and r"\input" not in code


def test_a_move_that_clashes_with_a_nodes_letter_is_warned_of():
    with pytest.warns(UserWarning, match="move A leads to node B"):
        emm.draw(emm.parse("max(A: min(3, 5), B: min(2, 9))"))


def test_the_way_out_of_a_clash_gives_no_warning():
    named = emm.parse("Root = max(A = min(3, 5), B = min(2, 9))")
    assert "to A" in emm.draw(named).description


def test_a_leaf_that_the_working_names_shows_its_name():
    assert "leaf A1 worth 9" in emm.describe(emm.maximum(9, emm.minimum(1, 2)))


@pytest.mark.parametrize("seed", range(15))
def test_no_box_or_tick_covers_another(seed):
    tree = random_tree(seed, levels=3, labels=LABELS)
    spots = emm.practice(tree).session.screen.figure.scene.spots
    boxes = [
        extent(box(*spot[:4])) for (what, _), spot in spots.items() if what in ("value", "node")
    ]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))

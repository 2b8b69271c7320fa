from fractions import Fraction as F

import networkx as nx
import pytest
from samples import LABELS, LECTURE, LEFT, random_tree

import emm
from emm import Branch, Kind, TreeError


def test_the_graph_is_a_tree_with_the_documented_attributes():
    graph = LECTURE.graph
    assert nx.is_arborescence(graph) and len(graph) == 9
    assert graph.nodes[1]["kind"] == "chance" and graph.nodes[3]["value"] == 12
    assert graph.edges[0, 1]["label"] == "left" and graph.edges[1, 4]["probability"] == F(2, 3)


def test_changing_the_graph_leaves_the_tree_alone():
    LECTURE.graph.nodes[7]["value"] = 1000
    assert emm.expectiminimax(LECTURE) == 12


@pytest.mark.parametrize("seed", range(20))
def test_networkx_round_trip(seed):
    tree = random_tree(seed, labels=LABELS)
    assert emm.from_networkx(tree.graph) == tree


@pytest.mark.parametrize(
    ("edges", "cause"),
    [("ab ba", "cycle"), ("ab ac bd cd", "two parents"), ("ab cd", "second root"), ("", "empty")],
)
def test_a_graph_that_is_no_tree_is_refused(edges, cause):
    with pytest.raises(TreeError, match=cause):
        emm.from_networkx(nx.DiGraph([tuple(edge) for edge in edges.split()]))


def test_a_subtree_can_be_used_twice():
    assert len(emm.maximum(LEFT, LEFT).graph) == 9


def test_names_are_unique_even_beside_given_ones():
    tree = emm.parse("max(min(B = 1, 2), A1 = 3, 4)")
    assert [tree.name(n) for n in tree.nodes] == ["A", "B′", "A1", "A3", "B", "B′2"]
    wide = emm.maximum(*[LEFT] * 30)
    assert wide.name(26) == "AA" and wide.find("aa") == 26


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (emm.maximum, "no children"),
        (lambda: emm.chance((1, 7)), "two"),
        (lambda: emm.chance(1, 2), "outcome 1"),
        (lambda: emm.minimum(a="x"), "move a of MIN: 'x' is not a number"),
        (lambda: emm.maximum((0.5, 1), (0.5, 2)), "only chance"),
        (lambda: emm.expectiminimax(emm.maximum(1, "?")), "A2 has no value"),
        (lambda: LECTURE.edit({"B": 1}), "node B: only a leaf"),
        (lambda: LECTURE.edit({}, {"B": 1}), "no probability"),
        (lambda: emm.draw(emm.games.TwoCoins()), "expand"),
        (lambda: emm.expand(LECTURE, depth=-1), "depth"),
    ],
)
def test_broken_rules_are_named(make, cause):
    with pytest.raises(TreeError, match=cause):
        make()


def test_the_limit_is_200_levels():
    tree = 1
    for _ in range(200):
        tree = emm.maximum(tree)
    assert emm.expectiminimax(emm.parse(str(tree))) == 1
    assert emm.expand(tree).kind(199) is Kind.MAX and emm.draw(tree, values=True).alt
    with pytest.raises(TreeError, match="deep"):
        emm.maximum(tree)


def test_the_limit_is_a_million_nodes():
    with pytest.raises(TreeError, match="1,000,000"):
        emm.maximum(*[emm.maximum(*range(1000))] * 1000)


def test_depth_counts_decisions_only():
    tree = emm.parse("chance(1/2: max(a: chance(1/2: 1, 1/2: 2)), 1/2: 4)")
    top = emm.expand(tree, depth=1, evaluate=lambda state: 10)
    assert emm.expectiminimax(top) == 7


def test_width_gathers_a_crowd_of_branches():
    tree = emm.expand(emm.parse(f"uniform({'max(1), ' * 10})"), width=1)
    assert tree == emm.parse("chance(B 0.1: max(B1: 1), C 0.1: ..., D 0.1: ..., 7 more 0.7: ...)")


class Endless:
    start = 0

    def __init__(self, width):
        self.width = width

    def kind(self, state):
        return Kind.MAX if state < 20 or self.width == 1 else Kind.LEAF

    def branches(self, state):
        return [Branch("on", state + 1)] * self.width

    def utility(self, state):
        return 0


@pytest.mark.parametrize("width", [1, 3])
def test_expand_says_how_to_show_less(width):
    with pytest.raises(TreeError, match="depth="):
        emm.expand(Endless(width))


def test_expand_collapses_a_certain_outcome():
    class LastCard(Endless):
        def kind(self, state):
            return Kind.LEAF if state else Kind.CHANCE

        def branches(self, state):
            return [Branch("ace", 1, 1)]

    assert emm.expand(LastCard(1)) == emm.parse("0")


def test_a_leaf_under_a_name_that_ends_in_a_digit():
    tree = emm.parse("n1 = max(3, 5)")
    assert [tree.name(node) for node in tree.nodes] == ["n1", "n1.1", "n1.2"]


def test_a_named_part_that_is_used_twice_gets_letters_again():
    part = emm.parse("gamble = min(3, 5)")
    tree = emm.maximum(part, part)
    assert [tree.name(node) for node in tree.nodes] == ["A", "B", "C", "B1", "B2", "C1", "C2"]


def test_a_player_made_random_gets_equal_probabilities():
    tree = emm.parse("max(1, min(0, 3, 9))").edit(kinds={"B": "chance"})
    assert tree == emm.parse("max(1, uniform(0, 3, 9))")


def test_a_player_made_random_can_be_given_probabilities():
    tree = emm.parse("min(0, 8)").edit(
        probabilities={"A1": "1/4", "A2": "rest"}, kinds={"A": "chance"}
    )
    assert emm.expectiminimax(tree) == 6


def test_chance_made_a_player_loses_its_probabilities():
    assert emm.parse("chance(1/4: 0, 3/4: 8)").edit(kinds={"A": emm.Kind.MIN}) == emm.minimum(0, 8)


@pytest.mark.parametrize(("name", "kind"), [("A1", "max"), ("A", "leaf"), ("A", "dice")])
def test_a_kind_that_a_node_cannot_have_is_refused(name, kind):
    with pytest.raises(emm.TreeError, match=f"node {name}"):
        emm.maximum(1, 2).edit(kinds={name: kind})

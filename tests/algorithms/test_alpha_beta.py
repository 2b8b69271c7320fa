from math import inf

import pytest
from samples import random_tree

import emm
from emm.algorithms.search import trace
from emm.explanations.steps import frames


def textbook(tree, node, alpha, beta, seen):
    if tree.kind(node) == "leaf":
        seen.append(node)
        return tree.utility(node)
    if tree.kind(node) == "chance":
        return sum(p * textbook(tree, n, -inf, inf, seen) for _, n, p in tree.branches(node) if p)
    for child in tree.children(node):
        value = textbook(tree, child, alpha, beta, seen)
        if tree.kind(node) == "max":
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if tree.kind(node) == "max" else beta


def trees():
    yield from map(random_tree, range(150))
    yield from (emm.question(seed, "alpha-beta", 1 + seed % 3).tree for seed in range(60))


def test_it_sees_the_textbooks_leaves_in_the_same_order():
    for tree in trees():
        seen = []
        textbook(tree, 0, -inf, inf, seen)
        assert [v.state for v in trace(tree, "alphabeta") if v.state in tree.leaves] == seen


def test_it_finds_the_textbooks_value():
    for tree in trees():
        assert emm.search(tree, prune="alphabeta").value == textbook(tree, 0, -inf, inf, [])


def test_it_finds_the_first_best_move():
    for tree in trees():
        assert emm.search(tree, prune="alphabeta").best == emm.search(tree, prune="none").best


@pytest.mark.parametrize("bounds", [None, (2, 14)])
@pytest.mark.parametrize(
    ("tree", "leaves"), [("[[2,5,8],[9,4,6]]", 6), ("[[3,12,8],[2,4,6],[14,5,2]]", 7)]
)
def test_textbook_counts_owe_nothing_to_bounds(tree, leaves, bounds):
    assert emm.search(emm.parse(tree), prune="alphabeta", bounds=bounds).leaves == leaves


def test_estimates_do_not_reorder_the_moves():
    tree = emm.parse("[[2,5,8],[9,4,6]]")
    found = emm.search(tree, 2, lambda node: emm.expectiminimax(tree, node), prune="alphabeta")
    assert found.leaves == 6


def told(tree, prune, bounds=None):
    return " ".join(frame.sentence for frame in frames(tree, prune, bounds))


def test_its_steps_never_speak_of_a_range_of_leaves():
    for tree in map(random_tree, range(60)):
        assert "Every leaf" not in told(tree, "alphabeta")


def test_its_steps_give_the_comparison_behind_a_cut():
    assert "Now α ≥ β, as 3 ≥ 2" in told(emm.parse("[[3,12,8],[2,4,6]]"), "alphabeta")


@pytest.mark.parametrize("prune", ["star1", "star2"])
@pytest.mark.parametrize("bounds", [None, (0, 10)])
def test_steps_say_when_the_bounds_came_from_the_tree(prune, bounds):
    said = told(emm.parse("[[2,5,8],[9,4,6]]"), prune, bounds)
    assert ("the tree's own leaves" in said) == (bounds is None)

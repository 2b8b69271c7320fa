import ast
import operator
import re
from fractions import Fraction
from math import inf

import pytest
from samples import random_tree

import emm
from emm.algorithms.search import trace
from emm.explanations.steps import frames

DICE = emm.parse("max(7, uniform(4, 5, 9))")
REPLIES = emm.parse("max(5, uniform(min(4, 6), min(3, 8), min(2, 9)))")
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
many_searches = pytest.mark.parametrize(
    ("seed", "prune"), [(seed, prune) for seed in range(40) for prune in ("star1", "star2")]
)


def calculate(printed):
    """A printed sum, worked out exactly, as a student would read it."""
    text = printed.translate(str.maketrans("−×÷", "-*/"))

    def value(node):
        match node:
            case ast.BinOp(left, op, right):
                return OPERATORS[type(op)](value(left), value(right))
            case ast.UnaryOp(ast.USub(), operand):
                return -value(operand)
            case ast.Call(ast.Name(name), arguments):
                return {"max": max, "min": min}[name](map(value, arguments))
        return Fraction(ast.get_source_segment(text, node))

    return value(ast.parse(text, mode="eval").body)


def searched(seed, prune):
    """A tree, and its frames. There is a move to beat, so that windows are narrow."""
    tree = (emm.maximum, emm.minimum)[seed % 2](seed % 5 - 2, random_tree(seed, 3))
    return tree, frames(tree, prune)


def said(tree, prune, bounds=(0, 10)):
    return [line for frame in frames(tree, prune, bounds) for line in frame.lines]


def brute_force(tree, frame, node, extreme):
    """A node's value if every leaf that is dim in this frame were at one extreme."""
    unseen = {tree.name(n): extreme for n in tree.leaves if n in frame.annotations.unseen}
    return emm.expectiminimax(tree.edit(unseen), node)


@many_searches
def test_every_printed_sum_adds_up(seed, prune):
    text = "\n".join(line for frame in searched(seed, prune)[1] for line in frame.lines)
    sums = re.findall(
        r"(?m)(?:\w = |must be above |must be below )([^=…\n]+) = (\S+)\.(?: |$)", text
    )
    assert sums
    for arithmetic, result in sums:
        assert calculate(arithmetic) == calculate(result)


@many_searches
def test_every_printed_bound_holds_whatever_the_unseen_leaves_are(seed, prune):
    tree, steps = searched(seed, prune)
    for frame in steps:
        for end, name, result in re.findall(r"(\w+est), (\w+) = [^=]+ = (\S+)\.", frame.sentence):
            node, bound = tree.find(name), calculate(result)
            if end == "lowest":
                assert bound <= brute_force(tree, frame, node, tree.bounds[0])
            else:
                assert bound >= brute_force(tree, frame, node, tree.bounds[1])


@pytest.mark.parametrize("seed", range(40))
def test_star1s_bounds_are_those_of_brute_force(seed):
    tree, steps = searched(seed, "star1")
    for frame in steps:
        for end, name, result in re.findall(r"(\w+est), (\w+) = [^=]+ = (\S+)\.", frame.sentence):
            extreme = tree.bounds[0] if end == "lowest" else tree.bounds[1]
            assert calculate(result) == brute_force(tree, frame, tree.find(name), extreme)


@many_searches
def test_a_windows_arithmetic_gives_the_engines_window(seed, prune):
    tree, steps = searched(seed, prune)
    for frame in steps:
        for side, result in re.findall(r"must be (\w+) [^=]+ = (\S+)\.", frame.sentence):
            window = frame.annotations.windows[frame.annotations.focus]
            alpha, beta = map(calculate, re.findall(r"[αβ] ([^,]+)", window))
            if side == "above":
                assert alpha == max(calculate(result), tree.bounds[0])
            else:
                assert beta == min(calculate(result), tree.bounds[1])


@many_searches
def test_what_the_engine_finds_holds_the_true_value(seed, prune):
    tree = random_tree(seed)
    for visit in trace(tree, prune):
        assert visit.found[0] <= emm.expectiminimax(tree, visit.state) <= visit.found[1]


@many_searches
def test_the_leaves_cut_are_those_that_search_skips(seed, prune):
    tree = random_tree(seed)
    cut = frames(tree, prune)[-1].annotations.cut
    skipped = [n for top in cut for n in tree.walk(top) if not tree.children(n)]
    assert len(tree.leaves) - len(skipped) == emm.search(tree, prune=prune).leaves
    for extreme in tree.bounds:
        changed = tree.edit({tree.name(leaf): extreme for leaf in skipped})
        assert emm.expectiminimax(changed) == emm.expectiminimax(tree)


@pytest.mark.parametrize(
    "line",
    [
        "Leaf B2 is 5. So B is between 3 and 19/3.",
        "With each unknown at its lowest, B = (4 + 5 + 0)/3 = 3.",
        "With each unknown at its highest, B = (4 + 5 + 10)/3 = 19/3.",
        "It would have to be above 7 to beat what MAX already has, so skip B3.",
    ],
)
def test_a_cut_at_a_chance_node_shows_its_work(line):
    assert line in said(DICE, "star1")


def test_a_probe_shows_its_work():
    assert "MIN can always make that move, so C = min(4, …) ≤ 4." in said(REPLIES, "star2")


def test_a_cut_below_chance_names_the_window_that_it_serves():
    lines = said(emm.parse("max(5, uniform(3, 5, min(3, 8)))"), "star1")
    assert "It would have to be above 7 to bring B above 5, so skip C2." in lines


def test_a_cut_is_drawn():
    marks, b = frames(DICE, "star1", (0, 10))[-2].annotations, DICE.find("B")
    assert (marks.notes[b], marks.windows[b]) == ("3 to 19/3", "α 7, β 10")
    assert marks.cut == marks.unseen == {DICE.find("B3")}
    assert list(marks.lit) == list(DICE.children(b))


def test_decimal_bounds_are_read_as_typed():
    opening = said(emm.parse("max(0.1, 0.3)"), "star1", (0.1, 0.3))[0]
    assert opening.startswith("Every leaf is between 0.1 and 0.3.")


@pytest.mark.parametrize("prune", ["star1", "star2"])
def test_with_no_bounds_at_all(prune):
    assert "So A is exactly 5." in said(REPLIES, prune, (-inf, inf))


def test_a_tree_that_is_one_leaf():
    assert said(emm.parse("4"), "star1")[-1] == "Leaf A is 4."


def test_the_skip_question():
    q = emm.question(3, "skip", 2)
    names = q.answers["skipped"].split(", ")
    assert "Ties are cut" in q.prompt
    assert q.mark(" and ".join(names[::-1]).lower()).score == 1
    assert "looks at B1" in str(q.mark(", ".join([*names, "B1"])))
    assert "missed" in str(q.mark("none"))


@pytest.mark.parametrize("hidden", [99, -99])
def test_false_bounds_are_refused_even_at_a_leaf_that_would_be_cut(hidden):
    tree = emm.maximum(5, emm.minimum(2, hidden))
    with pytest.raises(emm.TreeError, match=f"leaf B2 is {hidden}, outside"):
        frames(tree, "star1", (0, 10))

from bisect import bisect
from fractions import Fraction as F

import pytest
from samples import LECTURE, random_tree

import emm
from emm.algorithms.search import trace
from emm.explanations.steps import frames


@pytest.mark.parametrize("prune", ["star1", "star2"])
@pytest.mark.parametrize("seed", range(40))
def test_the_replay_shows_only_what_is_true(seed, prune):
    tree = random_tree(seed)
    for event in trace(tree, prune):
        assert event.interval[0] <= emm.expectiminimax(tree, event.state) <= event.interval[1]
    cut = frames(tree, prune)[-1].annotations.cut
    skipped = [n for top in cut for n in tree.walk(top) if not tree.children(n)]
    assert len(tree.leaves) - len(skipped) == emm.search(tree, prune=prune).leaves
    for extreme in tree.bounds:
        changed = tree.edit({tree.name(leaf): extreme for leaf in skipped})
        assert emm.expectiminimax(changed) == emm.expectiminimax(tree)


def test_a_cut_is_explained():
    steps = frames(emm.parse("max(7, uniform(0, 1, 10, 10))"), "star1")
    assert steps[-2].annotations.notes[2] == "≥ 0.25, ≤ 5.25"
    assert "above 7" in steps[-2].sentence and "skip B3 and B4" in steps[-2].sentence


def test_a_window_below_chance_is_explained():
    steps = frames(emm.parse("max(5, uniform(3, 5, min(3, 8)))"), "star1", (0, 10))
    assert "above 7 to bring B above 5, so skip C2" in steps[-3].sentence


def test_the_skip_question():
    q = emm.question(3, "skip", 2)
    names = q.answers["skipped"].split(", ")
    assert "Ties are cut" in q.prompt and q.mark(" and ".join(names[::-1]).lower()).score == 1
    assert "looks at B1" in str(q.mark(", ".join([*names, "B1"]))) and "missed" in str(
        q.mark("none")
    )


def test_the_lectures_break_even_points():
    assert emm.what_if(LECTURE, leaf="C1").points == [-39]
    assert emm.what_if(LECTURE, probability="C1").points == [F(19, 72)]


@pytest.mark.parametrize("seed", range(25))
def test_what_if_against_solving_again(seed):
    tree = emm.maximum(a=random_tree(seed, 3), b=random_tree(seed + 99, 1), c=0)

    def check(found, x, changed):
        value = emm.expectiminimax(changed)
        best = [
            b.label for b in changed.branches(0) if emm.expectiminimax(changed, b.state) == value
        ]
        assert found.best[bisect(found.points, x)] == best

    for node in tree.leaves[:4]:
        found, tiny = emm.what_if(tree, leaf=tree.name(node)), F(1, 10**6)
        for x in [
            F(-(10**5), 7),
            F(1, 977),
            F(10**5, 7),
            *(p + d for p in found.points for d in (tiny, -tiny)),
        ]:
            check(found, x, tree.edit({tree.name(node): x}))
    for node in [n for n in tree.nodes if tree.probability(n) not in (None, 1)][:4]:
        found = emm.what_if(tree, probability=tree.name(node))
        for x in F(1, 997), F(400, 997), F(996, 997):
            scale = (1 - x) / (1 - tree.probability(node))
            ps = {
                tree.name(n): tree.probability(n) * scale for n in tree.children(tree.parent(node))
            }
            check(found, x, tree.edit({}, ps | {tree.name(node): x}))


@pytest.mark.parametrize("options", [{}, {"leaf": "B"}, {"probability": "B"}, {"leaf": "Z9"}])
def test_what_if_refusals(options):
    with pytest.raises(emm.TreeError):
        emm.what_if(LECTURE, **options)


@pytest.mark.parametrize("hidden", [99, -99])
def test_false_bounds_are_refused_even_at_a_leaf_that_would_be_cut(hidden):
    tree = emm.maximum(5, emm.minimum(2, hidden))
    with pytest.raises(emm.TreeError, match=f"leaf B2 is {hidden}, outside"):
        frames(tree, "star1", (0, 10))

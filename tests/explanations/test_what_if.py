from bisect import bisect
from fractions import Fraction as F

import pytest
from samples import LECTURE, random_tree

import emm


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

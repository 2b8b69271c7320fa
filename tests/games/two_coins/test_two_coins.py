from collections import Counter
from fractions import Fraction

import emm

TREE = emm.expand(emm.games.TwoCoins())


def test_the_tree_has_the_lectures_shape():
    assert Counter(map(TREE.kind, TREE.nodes)) == {"max": 1, "chance": 2, "min": 6, "leaf": 12}


def test_one_of_each_is_twice_as_likely_as_either_pair():
    tosses = {branch.label: branch.probability for branch in TREE.branches(1)}
    assert tosses == {"HH": Fraction(1, 4), "HT": Fraction(1, 2), "TT": Fraction(1, 4)}

"""Hypothesis strategies that many tests share."""

from fractions import Fraction

from hypothesis import strategies as st

import emm

AWKWARD_LABELS = [
    "", "a", "take 2", "13/9 24/21", "1/2", "rest", "max", "50% of $x_1$", "<b>a & b</b>",
    "=1+1", "-3", "'quoted'", 'say "hi"', "back\\slash", "a, b; c", "x: (y) # z", " padded ",
    "two\nlines", "tab\there", "é − ⅙", "WWWWWWWWWWWWWWWWWWWWWWWW", "@home", "1-2", "007", "2 x",
    "a long label that has to wrap over several lines",
]  # fmt: skip
awkward_labels = st.sampled_from(AWKWARD_LABELS)
no_labels = st.just("")

# Few enough that ties are common.
payoffs = st.builds(Fraction, st.integers(-9, 9), st.sampled_from([1, 2, 3]))


def distributions(outcomes):
    """That many probabilities, which sum to 1. Some may be 0."""
    weights = st.lists(st.integers(0, 4), min_size=outcomes, max_size=outcomes).filter(any)
    return weights.map(lambda drawn: [Fraction(weight, sum(drawn)) for weight in drawn])


@st.composite
def trees(draw, levels=4, labels=no_labels):
    """Ragged trees of up to `levels` levels, with ties, zero probabilities and any turn order."""
    make = draw(st.sampled_from([emm.maximum, emm.minimum, emm.chance]))
    moves = []
    for _ in range(draw(st.integers(2 if make is emm.chance else 1, 3))):
        goes_on = levels > 1 and draw(st.integers(0, 3)) > 0
        moves.append((draw(labels), draw(trees(levels - 1, labels) if goes_on else payoffs)))
    if make is not emm.chance:
        return make(*moves)
    probabilities = draw(distributions(len(moves)))
    return make(*[(label, p, child) for (label, child), p in zip(moves, probabilities)])

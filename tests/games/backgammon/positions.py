"""Backgammon positions, written as they are seen on the board."""

from collections import Counter

from hypothesis import strategies as st

from emm.games.backgammon import Position

rolls = st.tuples(st.integers(1, 6), st.integers(1, 6)).map(lambda dice: tuple(sorted(dice)))


def position(mover, opponent, bar=(0, 0)):
    """From {point: checkers} for each side, both on the mover's points."""
    counts = [[side.get(point, 0) for point in range(1, 25)] for side in (mover, opponent)]
    return Position.from_counts(*counts, bar)


def checkers(side):
    """The point of each checker that is still in play, with 25 for the bar."""
    return tuple(point for point in range(1, 26) for _ in range(side[point]))


@st.composite
def scattered(draw, most=4):
    """A few checkers among blocks and blots, often on the bar or bearing off."""
    reach = draw(st.sampled_from([4, 6, 8, 24]))
    mover = Counter(draw(st.lists(st.integers(1, reach), min_size=1, max_size=most)))
    free = [point for point in range(1, 25) if point not in mover]
    held = draw(st.permutations(free))[:7]
    opponent = {point: draw(st.sampled_from([1, 2, 2])) for point in held}
    bar = draw(st.integers(0, 2)) if reach == 24 else 0
    return position(mover, opponent, (bar, 0))

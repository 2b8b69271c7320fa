"""Playing Yahtzee through its screen."""

from hypothesis import strategies as st
from samples import use


def labels(view, part):
    """The labels of the controls that can be used, and that have these words in them."""
    return [one.label for one in view.session.screen.controls if part in one.label and one.enabled]


def score(view, box):
    use(view, box)
    use(view, *labels(view, "Score "))


def make_any_move(view, data):
    """Score a box, or else change some ticks and reroll."""
    if not labels(view, "Keep") or data.draw(st.booleans()):
        score(view, data.draw(st.sampled_from(labels(view, ", for "))))
        return
    for die in data.draw(st.lists(st.sampled_from(labels(view, "Keep")), max_size=3)):
        use(view, die)
    for reroll in labels(view, "Reroll"):  # there is none if all five are ticked
        use(view, reroll)

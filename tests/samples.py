"""Trees that many tests share."""

import json
import random
from fractions import Fraction
from pathlib import Path

import emm

ROOT = Path(__file__).parents[1]
LEFT = emm.chance(("1/6", 12), ("2/3", 9), ("1/6", 3))
RIGHT = emm.chance(("1/6", -18), ("2/3", 21), ("1/6", 6))
LECTURE = emm.maximum(left=LEFT, right=RIGHT)
LABELS = [
    "", "", "a", "take 2", "13/9 24/21", "1/2", "rest", "max", "50% of $x_1$", "<b>a & b</b>",
    "=1+1", "-3", "'quoted'", 'say "hi"', "back\\slash", "a, b; c", "x: (y) # z", " padded ",
    "two\nlines", "tab\there", "é − ⅙", "WWWWWWWWWWWWWWWWWWWWWWWW", "@home", "1-2", "007", "2 x",
    "a long label that has to wrap over several lines",
]  # fmt: skip


def random_tree(seed, levels=4, labels=("",)):
    """Ragged, with ties, zero probabilities and any order of turns."""
    rng = random.Random(seed)

    def grow(levels, root=False):
        if not root and (levels == 0 or rng.random() < 0.25):
            return Fraction(rng.randint(-9, 9), rng.choice([1, 1, 1, 2, 3]))
        make = rng.choice([emm.maximum, emm.minimum, emm.chance])
        count = rng.randint(2 if make is emm.chance else 1, 3)
        moves = [(rng.choice(labels), grow(levels - 1)) for _ in range(count)]
        if make is not emm.chance:
            return make(*moves)
        weights = [rng.randint(1, 4), *(rng.randint(0, 4) for _ in moves[1:])]
        rng.shuffle(weights)
        return make(*[(a, Fraction(w, sum(weights)), b) for (a, b), w in zip(moves, weights)])

    return grow(levels, root=True)


def controls(view, kind):
    """A widget's controls of one class, by their labels."""

    def walk(widget):
        yield widget
        for child in getattr(widget, "children", ()):
            yield from walk(child)

    return {w.description: w for w in walk(view.controls) if type(w).__name__ == kind}


def click(view, label):
    controls(view, "Button")[label].click()


def use(view, label, text=None):
    """Press, choose or type in the control with this label, as a browser would."""
    one = control(view, label)
    view.session.receive(
        {"id": "x", "name": one.name, "value": one.value if text is None else text}
    )


def control(view, label):
    screen = view.session.screen
    (found,) = [one for one in [*screen.settings, *screen.controls] if one.label == label]
    return found


def reply(view):
    return view.session.screen.reply.text


def restored(old, new):
    """`new`, once the browser has handed it the work that it kept from `old`."""
    kept = old.session.json["work"]
    assert new.session.json["work"]["key"] == kept["key"]
    new.session.receive({"id": "x", "name": "restore", "value": json.dumps(kept["data"])})
    return new


class Graph:
    """A game from a dict. A state maps to its utility, or to (kind, (child, probability), ...)."""

    start = 0

    def __init__(self, nodes):
        self.nodes = nodes

    def kind(self, state):
        return self.nodes[state][0] if isinstance(self.nodes[state], tuple) else emm.Kind.LEAF

    def branches(self, state):
        return [emm.Branch(f"m{i}", *branch) for i, branch in enumerate(self.nodes[state][1:])]

    def utility(self, state):
        return self.nodes[state]

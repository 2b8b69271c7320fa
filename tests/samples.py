"""Trees that many tests share, and ways to use an activity with no browser."""

import json
from pathlib import Path

import emm

ROOT = Path(__file__).parents[1]
LEFT = emm.chance(("1/6", 12), ("2/3", 9), ("1/6", 3))
RIGHT = emm.chance(("1/6", -18), ("2/3", 21), ("1/6", 6))
LECTURE = emm.maximum(left=LEFT, right=RIGHT)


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

"""Why a move is best: every move's value, and the top of the tree."""

from collections.abc import Sequence

from emm.algorithms.advice import Adviser
from emm.exact import show
from emm.figures.annotations import Annotations
from emm.figures.trees import annotated
from emm.game import Branch, Kind, State, Value
from emm.markup import Rich, table
from emm.prose import counted
from emm.trees.build import chance, maximum

DRAWN, OUTCOMES = 3, 6  # the most moves, and outcomes of each, that the tree shows


def told_apart(moves: Sequence[Branch]) -> list[str]:
    """The moves' labels. One that is blank or repeated is given its place in the list."""
    labels = [str(move.label).strip() for move in moves]
    return [
        label if label and labels.count(label) == 1 else f"{label} (move {place})".strip()
        for place, label in enumerate(labels, 1)
    ]


def why(adviser: Adviser, state: State) -> tuple[str, Rich]:
    """A sentence and a figure, for a state in which MAX is to move."""
    game, depth = adviser.game, adviser.best(state, 0.25)[1]
    below = depth and depth - 1
    branches = game.branches(state)
    rated = [
        (move._replace(label=label), adviser.value_after(move, depth))
        for move, label in zip(branches, told_apart(branches))
    ]
    moves, values = zip(*sorted(rated, key=lambda pair: -pair[1]))

    def outcomes(move: Branch) -> list[tuple[str, Value, float]]:
        """The label, probability and value of each outcome; a crowd is gathered into one."""
        if below == 0 or game.kind(move.state) is not Kind.CHANCE:
            return []
        found = [
            (str(label), p, adviser.value(to, below)) for label, to, p in game.branches(move.state)
        ]
        if len(found) > OUTCOMES and (share := sum(p for _, p, _ in found[2:])):
            mean = sum(p * value for _, p, value in found[2:]) / share
            found[2:] = [(f"{len(found) - 2} more", share, mean)]
        return found if len(found) > 1 else []

    drawn = [outcomes(move) for move in moves[:DRAWN]]
    subtrees = [chance(*[(*o[:2], "?") for o in after]) if after else "?" for after in drawn]
    tree = maximum(*[(move.label, subtree) for move, subtree in zip(moves, subtrees)])
    numbers = [values[0], *values[:DRAWN]]  # breadth first, as nodes are
    numbers += [value for after in drawn for _, _, value in after]
    annotations = Annotations(
        notes={node: show(numbers[node]) for node in tree.inner},
        payoffs={node: show(numbers[node]) for node in tree.leaves},
        bold=[1],
    )
    reach = f"Looking {counted(depth, 'decision')} ahead" if depth else "With best play to the end"
    said = f"{reach}, your best move is {moves[0].label}, worth {show(values[0])}."
    rows = [(move.label, value) for move, value in zip(moves, values)]
    return said, annotated(tree, annotations).rich + table("Your moves", ["move", "value"], rows)

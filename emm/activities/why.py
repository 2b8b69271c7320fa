"""Why a move is best: every move's value, and the top of the tree."""

from emm.algorithms.advice import Adviser
from emm.exact import show
from emm.figures.annotations import Annotations
from emm.figures.trees import annotated
from emm.game import Branch, Kind, State, Value
from emm.markup import Rich, table
from emm.prose import counted
from emm.trees.build import chance, maximum

DRAWN, OUTCOMES = 3, 6  # the most moves, and outcomes of each, that the tree shows


def why(adviser: Adviser, state: State) -> tuple[str, Rich]:
    """A sentence and a figure, for a state in which MAX is to move."""
    game, depth = adviser.game, adviser.best(state, 0.25)[1]
    below = depth and depth - 1
    values = {move: adviser.value(move.state, below) for move in game.branches(state)}
    moves = sorted(values, key=lambda move: -values[move])

    def outcomes(move: Branch) -> list[tuple[str, Value, float]]:
        """The label, probability and value of each outcome; a crowd is gathered into one."""
        if below == 0 or game.kind(move.state) is not Kind.CHANCE:
            return []
        found = [(label, p, adviser.value(to, below)) for label, to, p in game.branches(move.state)]
        if len(found) > OUTCOMES and (share := sum(p for _, p, _ in found[2:])):
            mean = sum(p * value for _, p, value in found[2:]) / share
            found[2:] = [(f"{len(found) - 2} more", share, mean)]
        return found if len(found) > 1 else []

    drawn = {move: outcomes(move) for move in moves[:DRAWN]}
    subtrees = [
        chance(*[(*o[:2], "?") for o in after]) if after else "?" for after in drawn.values()
    ]
    tree = maximum(*[(move.label, subtree) for move, subtree in zip(drawn, subtrees)])
    numbers = [values[moves[0]], *(values[move] for move in drawn)]  # breadth first, as nodes are
    numbers += [value for after in drawn.values() for _, _, value in after]
    annotations = Annotations(
        notes={node: show(numbers[node]) for node in tree.inner},
        payoffs={node: show(numbers[node]) for node in tree.leaves},
        bold=[1],
    )
    reach = f"Looking {counted(depth, 'decision')} ahead" if depth else "With best play to the end"
    said = f"{reach}, your best move is {moves[0].label}, worth {show(values[moves[0]])}."
    rows = [(move.label, values[move]) for move in moves]
    return said, annotated(tree, annotations).rich + table("Your moves", ["move", "value"], rows)

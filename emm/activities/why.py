"""Why a move is best: it is set beside the student's, with the outcomes that matter most."""

from typing import NamedTuple

from emm.algorithms.advice import Advice
from emm.algorithms.checked import Checked
from emm.figures.annotations import Annotations
from emm.figures.figure import Figure
from emm.figures.trees import annotated
from emm.game import Kind, State, Value
from emm.games.presenter import Moment, Presenter, told_apart
from emm.markup import Rich, paragraphs, table
from emm.prose import counted
from emm.trees.build import chance, maximum
from emm.trees.tree import Tree

LISTED = 4  # how many of the best moves the table gives
OUTCOMES = 4  # the most outcomes of a move in the tree
TIE = 1e-9


class Outcome(NamedTuple):
    label: str
    probability: Value
    value: float


class Move(NamedTuple):
    label: str
    state: State
    value: float


class Why(NamedTuple):
    words: Rich
    figure: Figure
    position: str


def why(
    game: Checked, presenter: Presenter, moment: Moment, advice: Advice, place: int | None
) -> Why:
    """Compare MAX's best move with the student's, at `place`, or else with the next best."""
    branches = game.branches(moment.state)
    states = [branch.state for branch in branches]
    moves = list(map(Move, told_apart(branches), states, advice.values))
    best_place = advice.best(game, moment.state)
    if place is not None:
        # The engine may have set this move aside early. Value it by the outcomes that are drawn.
        outcomes = _outcomes(game, states[place], advice)
        if outcomes:
            moves[place] = moves[place]._replace(value=_average(outcomes))
            if moves[place].value > moves[best_place].value + TIE:
                best_place = place
    best = moves[best_place]
    yours = None if place is None else moves[place]

    others = [move for move in moves if move is not best]
    ranked = [best, *sorted(others, key=lambda move: -move.value)]
    compared = ranked[:2] if yours is None or yours is best else [best, yours]
    said = paragraphs(f"{_verdict(presenter, best, yours)} {_caveat(advice)}")
    below = [_outcomes(game, move.state, advice) for move in compared]
    figure = _figure(presenter, compared, below)
    return Why(said + _table(presenter, ranked, compared), figure, presenter.position(moment))


def _verdict(presenter: Presenter, best: Move, yours: Move | None) -> str:
    def gives(move: Move) -> str:
        return f"{move.label}, which gives {presenter.worth(move.value)}"

    if yours is None:
        return f"Your best move is {gives(best)}."
    if best.value - yours.value <= TIE:
        return f"Your move is {gives(yours)}. No move is better."
    return f"Your move is {gives(yours)}. The best is {gives(best)}."


def _caveat(advice: Advice) -> str:
    if advice.turns is None:
        return "This is exact, if play is perfect from here on."
    return f"This is an estimate, looking {counted(advice.turns, 'turn')} ahead."


def _table(presenter: Presenter, ranked: list[Move], compared: list[Move]) -> Rich:
    """The best few moves, and the student's wherever it ranks."""
    listed = ranked[:LISTED] + [move for move in ranked[LISTED:] if move in compared]
    rows = [(move.label, presenter.brief(move.value)) for move in listed]
    caption = "Your moves" if listed == ranked else f"{len(listed)} of your {len(ranked)} moves"
    return table(caption, ["move", "value"], rows)


def _figure(presenter: Presenter, moves: list[Move], below: list[list[Outcome]]) -> Figure:
    """The best move, in bold, and the one beside it, each with its outcomes."""
    values = [moves[0].value, *(move.value for move in moves)]  # breadth first, as nodes are
    subtrees: list[tuple[str, Tree | str]] = []
    for move, outcomes in zip(moves, below):
        leaves = [(outcome.label, outcome.probability, "?") for outcome in outcomes]
        subtrees.append((move.label, chance(*leaves) if leaves else "?"))
        values += [outcome.value for outcome in outcomes]
    tree = maximum(*subtrees)
    annotations = Annotations(
        notes={node: presenter.brief(values[node]) for node in tree.inner},
        payoffs={node: presenter.brief(values[node]) for node in tree.leaves},
        bold=[1],
    )
    return annotated(tree, annotations)


def _outcomes(game: Checked, state: State, advice: Advice) -> list[Outcome]:
    """The outcomes that pull the average furthest, best first, and then the others as one."""
    if game.kind(state) is not Kind.CHANCE or advice.turns == 1:  # it did not look below
        return []
    found = [Outcome(str(label), p, advice.value_of(to)) for label, to, p in game.branches(state)]
    if len(found) > OUTCOMES:
        found = _alike_together(found)
    mean = _average(found)
    found.sort(key=lambda outcome: -outcome.probability * abs(outcome.value - mean))
    shown = OUTCOMES if len(found) <= OUTCOMES else OUTCOMES - 1
    kept = sorted(found[:shown], key=lambda outcome: -outcome.value)
    others = found[shown:]
    if _share(others):
        kept.append(Outcome("the others", _share(others), _average(others)))
    return kept if len(kept) > 1 else []


def _alike_together(outcomes: list[Outcome]) -> list[Outcome]:
    """Outcomes of one value share a branch."""
    by_value: dict[float, list[Outcome]] = {}
    for outcome in outcomes:
        by_value.setdefault(round(outcome.value, 9), []).append(outcome)
    return [Outcome(_label(alike), _share(alike), alike[0].value) for alike in by_value.values()]


def _label(alike: list[Outcome]) -> str:
    if len(alike) > 2:
        return f"{alike[0].label} and {len(alike) - 1} more"
    return " or ".join(outcome.label for outcome in alike)


def _share(outcomes: list[Outcome]) -> Value:
    return sum(outcome.probability for outcome in outcomes)


def _average(outcomes: list[Outcome]) -> float:
    weighted = sum(outcome.probability * outcome.value for outcome in outcomes)
    return float(weighted / _share(outcomes))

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

LISTED, OUTCOMES = 5, 4  # the most moves in the table, and outcomes of a move in the tree
TIE = 1e-9


class Outcome(NamedTuple):
    label: str
    probability: Value
    value: float


class Why(NamedTuple):
    words: Rich
    figure: Figure
    position: str


def why(
    game: Checked, presenter: Presenter, moment: Moment, advice: Advice, yours: int | None
) -> Why:
    """Compare MAX's best move with the student's, or else with the next best."""
    state = moment.state
    moves, values = game.branches(state), list(advice.values)
    labels, best = told_apart(moves), advice.best(game, state)
    if yours is not None and (after := _outcomes(game, moves[yours].state, advice)):
        # The engine may have set this move aside early. Value it by the outcomes that are drawn.
        values[yours] = float(sum(p * value for _, p, value in after))
        best = yours if values[yours] > values[best] + TIE else best
    ranked = sorted(range(len(moves)), key=lambda place: (place != best, -values[place]))
    compared = ranked[:2] if yours in (None, best) else [best, yours]

    def gives(place: int) -> str:
        return f"{labels[place]}, which gives {presenter.worth(values[place])}"

    if yours is None:
        said = [f"Your best move is {gives(best)}."]
    elif values[best] - values[yours] <= TIE:
        said = [f"Your move is {gives(yours)}. No move is better."]
    else:
        said = [f"Your move is {gives(yours)}.", f"The best is {gives(best)}."]
    if advice.turns is None:
        said.append("This is exact, if play is perfect from here on.")
    else:
        said.append(f"This is an estimate, looking {counted(advice.turns, 'turn')} ahead.")
    listed = [place for place in ranked if place in ranked[: LISTED - 1] or place in compared]
    rows = [(labels[place], presenter.brief(values[place])) for place in listed]
    caption = "Your moves" if len(rows) == len(moves) else f"{len(rows)} of your {len(moves)} moves"

    below = [_outcomes(game, moves[place].state, advice) for place in compared]
    subtrees = [chance(*[(*o[:2], "?") for o in after]) if after else "?" for after in below]
    tree = maximum(*[(labels[place], subtree) for place, subtree in zip(compared, subtrees)])
    numbers = [values[best], *(values[place] for place in compared)]  # breadth first, as nodes are
    numbers += [outcome.value for after in below for outcome in after]
    texts = dict(enumerate(map(presenter.brief, numbers)))
    annotations = Annotations(
        notes={node: texts[node] for node in tree.inner},
        payoffs={node: texts[node] for node in tree.leaves},
        bold=[1],
    )
    words = paragraphs(" ".join(said)) + table(caption, ["move", "value"], rows)
    return Why(words, annotated(tree, annotations), presenter.position(moment))


def _alike_together(outcomes: list[Outcome]) -> list[Outcome]:
    """Where there are too many to draw, those of one value share a branch."""
    if len(outcomes) <= OUTCOMES:
        return outcomes
    by_value: dict[float, list[Outcome]] = {}
    for outcome in outcomes:
        by_value.setdefault(round(outcome.value, 9), []).append(outcome)
    return [
        Outcome(_label(alike), sum(outcome.probability for outcome in alike), alike[0].value)
        for alike in by_value.values()
    ]


def _label(alike: list[Outcome]) -> str:
    first, *rest = (outcome.label for outcome in alike)
    return f"{first} and {len(rest)} more" if len(rest) > 1 else " or ".join([first, *rest])


def _outcomes(game: Checked, state: State, advice: Advice) -> list[Outcome]:
    """The outcomes that pull the average furthest, best first, and then the others as one."""
    if game.kind(state) is not Kind.CHANCE or advice.turns == 1:  # it did not look below
        return []
    found = [Outcome(str(label), p, advice.value_of(to)) for label, to, p in game.branches(state)]
    found = _alike_together(found)
    mean = sum(p * value for _, p, value in found)
    found.sort(key=lambda outcome: -outcome.probability * abs(outcome.value - mean))
    shown = OUTCOMES if len(found) <= OUTCOMES else OUTCOMES - 1
    kept, others = sorted(found[:shown], key=lambda outcome: -outcome.value), found[shown:]
    if share := sum(p for _, p, _ in others):
        average = sum(p * value for _, p, value in others) / share
        kept.append(Outcome("the others", share, average))
    return kept if len(kept) > 1 else []

"""The reference as `emm` offers it: the textbook's lines, run on the checked view of a game."""

from functools import wraps

from emm.algorithms import reference
from emm.algorithms.checked import INFINITIES, Checked, is_number, refusal
from emm.algorithms.endless import within_the_stack
from emm.game import START, Game, State, Value


@wraps(reference.expectiminimax)  # so that help() and emm.source() show the reference
def expectiminimax(game: Game, state: State = START) -> Value:
    checked = Checked(game)
    state = checked.start if state is START else state
    with within_the_stack(checked, state):
        value = reference.expectiminimax(checked, state)
    if not is_number(value):
        raise refusal(state, INFINITIES)
    return value

"""Playing a game many times, to set beside an exact answer."""

import time
from collections.abc import Callable

from emm.algorithms.checked import Checked, refusal
from emm.algorithms.endless import too_long
from emm.errors import TreeError, check_count, quote
from emm.game import Branch, Game, Kind, State, Value
from emm.seeded import Seeded


def simulate(
    game: Game, games: int, *, seed: int = 0, policy: Callable[[State], str | None] | None = None
) -> list[Value]:
    """MAX's utility in each of `games` seeded games.

    `policy(state)` gives the label of the move to make. With no policy, or where it
    gives None, the player moves at random.

    >>> results = emm.simulate(emm.chance(("1/4", 8), ("3/4", 0)), 1000)
    >>> round(sum(results) / 1000)
    2
    """
    checked = Checked(game)
    check_count("games", games)
    luck = Seeded(seed)

    def play() -> Value:
        state = checked.start
        steps, seconds = 0, 0.0  # the game's own time, and not the policy's
        while checked.kind(state) is not Kind.LEAF:
            began = time.perf_counter()
            branches = checked.branches(state)
            seconds += time.perf_counter() - began
            steps += 1
            if too_long(steps, seconds):
                raise TreeError(
                    f"a game ran past {steps - 1:,} steps and seems never to end; "
                    "check that kind() reaches LEAF, and that the policy ever ends it"
                )
            state = choose(state, branches).state
        return checked.utility(state)

    def choose(state: State, branches: list[Branch]) -> Branch:
        if branches[0].probability is not None:
            return luck.outcome(branches)
        label = policy(state) if policy else None
        if label is None:
            return luck.pick(branches)
        for branch in branches:
            if branch.label == label:
                return branch
        raise refusal(state, f"the policy's {quote(label)} is no move")

    return [play() for _ in range(games)]

"""Seeded backgammon matches between depths of the engine's search. Depth 0 plays at random.

uv run python benchmarks/matches.py DEPTH DEPTH GAMES
"""

import sys

from tqdm import trange

import emm
from emm.games.backgammon import Turn, engine

game = emm.games.Backgammon()
ours, theirs, games = map(int, sys.argv[1:])


def won(number: int) -> bool:
    """Each seed is played twice, once from each side."""
    side = emm.Kind.MIN if number % 2 else emm.Kind.MAX

    def policy(state: Turn) -> str | None:
        depth = ours if state.player is side else theirs
        if depth == 0:
            return None
        chances, _ = engine.Engine(engine.BUDGET).rate(state.position, state.roll, depth)
        return list(game.branches(state))[chances.index(max(chances))].label

    (utility,) = emm.simulate(game, 1, seed=number // 2, policy=policy)
    return (utility > 0) == (side is emm.Kind.MAX)


wins = sum(won(number) for number in trange(games, disable=None))
z = 1.96  # Wilson's 95% interval, which stays honest near 100%
centre = (wins + z * z / 2) / (games + z * z)
half = z * (wins * (games - wins) / games + z * z / 4) ** 0.5 / (games + z * z)
print(f"depth {ours} against depth {theirs}: won {wins} of {games}")
print(f"95% interval: {centre - half:.1%} to {centre + half:.1%}")

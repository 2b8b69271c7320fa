"""Deciding which branch of the rules each child in a sketch stands for, whatever their order."""

from collections.abc import Callable, Sequence

from emm.game import Branch

Fits = Callable[[int, Branch], bool]  # whether a child could stand for a branch


def pair(
    children: list[int],
    branches: list[Branch],
    named: dict[int, str],
    sound: Sequence[Fits],
    unsound: Sequence[Fits],
) -> list[tuple[int, Branch]]:
    """Give each child the outcome that it names; give the others the branches that fit best.

    The tests go from strict to loose. Where a child passes a `sound` one, nothing drawn is wrong.
    """
    free = dict(enumerate(branches))
    pairs: dict[int, Branch] = {}

    def take(places: dict[int, int]) -> None:
        for child, place in places.items():
            pairs[child] = free.pop(place)

    unnamed = [child for child in children if child not in named]
    for group in list(named), unnamed:
        # Dots fit anywhere, and must not take the one branch that a sibling needs.
        for fits in sound:
            places = _matching(group, free, named, fits)
            if len(places) == len(group):
                take(places)
                break
        for fits in [*sound, *unsound, _anything]:
            waiting = [child for child in group if child not in pairs]
            take(_matching(waiting, free, named, fits))
    return [(child, pairs[child]) for child in children]


def _anything(child: int, branch: Branch) -> bool:
    return True


def _matching(
    children: list[int], branches: dict[int, Branch], named: dict[int, str], fits: Fits
) -> dict[int, int]:
    """As many children as can be, each with the place of a branch that it fits and may name."""
    if not children:
        return {}
    import networkx as nx

    graph: nx.Graph[tuple[str, int]] = nx.Graph()
    for child in children:
        for place, branch in branches.items():
            if named.get(child) in (None, str(branch.label)) and fits(child, branch):
                graph.add_edge(("child", child), ("place", place))
    edges = [dict(ends) for ends in nx.max_weight_matching(graph)]
    return {edge["child"]: edge["place"] for edge in edges}

"""Expectiminimax: game trees with MAX, MIN and chance nodes.

Importing emm is quick: matplotlib, numpy, networkx and ipywidgets load on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from emm import devices, games
from emm.algorithms.expand import expand
from emm.algorithms.guarded import expectiminimax
from emm.algorithms.search import search
from emm.algorithms.simulate import simulate
from emm.errors import TreeError
from emm.exercises.answer_lines import check_answers
from emm.exercises.functions import check_function
from emm.exercises.kinds import question
from emm.exercises.marking import mark
from emm.exercises.sketches import check_sketch
from emm.figures.charts import chart
from emm.figures.listing import source
from emm.figures.markup import table
from emm.figures.trees import describe, draw
from emm.figures.trees import preview as _preview
from emm.figures.what_if import what_if
from emm.formats import notation as _notation
from emm.formats import parse, read, write
from emm.formats.graph import from_networkx
from emm.game import Branch, Game, Kind
from emm.trees.build import chance, maximum, minimum
from emm.trees.tree import Tree

if TYPE_CHECKING:
    from emm.algorithms.iteration import value_iteration
    from emm.widgets.explorer import explore
    from emm.widgets.follower import follow
    from emm.widgets.player import play
    from emm.widgets.practice import practice
    from emm.widgets.stepper import step_through

__all__ = [
    "Branch", "Game", "Kind", "Tree", "TreeError",
    "chance", "expand", "from_networkx", "maximum", "minimum", "parse", "read", "write",
    "expectiminimax", "search", "simulate", "value_iteration", "what_if",
    "chart", "describe", "draw", "source", "table",
    "check_answers", "check_function", "check_sketch", "mark", "question",
    "explore", "follow", "play", "practice", "step_through",
    "devices", "games",
]  # fmt: skip

_ON_FIRST_USE = {
    "value_iteration": "emm.algorithms.iteration",
    "explore": "emm.widgets.explorer",
    "follow": "emm.widgets.follower",
    "play": "emm.widgets.player",
    "practice": "emm.widgets.practice",
    "step_through": "emm.widgets.stepper",
}


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'emm' has no attribute {name!r}")
    return getattr(import_module(_ON_FIRST_USE[name]), name)


def __dir__() -> list[str]:
    return __all__


def _tree_repr(tree: Tree) -> str:
    small = len(tree.nodes) <= 200
    return f"<Tree {_notation.one_line(tree) if small else f'of {len(tree.nodes):,} nodes'}>"


# A tree shows itself through layers that it may not import, so they are joined here.
Tree.__repr__ = _tree_repr  # type: ignore[method-assign, assignment]
Tree.__str__ = _notation.dumps  # type: ignore[method-assign, assignment]
Tree._repr_html_ = lambda tree: _preview(tree)._repr_html_()  # type: ignore[attr-defined]

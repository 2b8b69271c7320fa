"""Expectiminimax: game trees with MAX, MIN and chance nodes.

Importing emm is quick: matplotlib, numpy, networkx and anywidget load on first use.
"""

from typing import TYPE_CHECKING, Any

from emm import devices, games
from emm.activities import answer as _answer
from emm.activities import edit as _edit
from emm.activities import play as _play
from emm.activities import poll as _poll
from emm.activities import predict as _predict
from emm.activities import sketch as _sketch
from emm.activities import step as _step
from emm.algorithms.expand import expand
from emm.algorithms.guarded import expectiminimax
from emm.algorithms.search import search
from emm.algorithms.simulate import simulate
from emm.errors import TreeError
from emm.exercises.functions import check_function
from emm.exercises.kinds import ask, question
from emm.exercises.marking import mark
from emm.exercises.reading.answer_lines import check_answers
from emm.exercises.sketches import check_sketch
from emm.explanations.drawing import draw
from emm.explanations.listing import source
from emm.explanations.what_if import what_if
from emm.figures.charts import chart
from emm.figures.trees import describe
from emm.formats import parse, read, write
from emm.formats.graph import from_networkx
from emm.game import Branch, Game, Kind
from emm.markup import table
from emm.trees.build import chance, maximum, minimum
from emm.trees.tree import Tree
from emm.widget.view import showing as _showing

if TYPE_CHECKING:
    from emm.algorithms.iteration import value_iteration

follow = _showing(_play.follow)
play = _showing(_play.play)
poll = _showing(_poll.poll)
practice = _showing(_answer.practice)
predict = _showing(_predict.predict)
explore = _showing(_edit.explore)
sketch = _showing(_sketch.sketch)
step_through = _showing(_step.step_through)

__all__ = [
    "Branch", "Game", "Kind", "Tree", "TreeError",
    "chance", "expand", "from_networkx", "maximum", "minimum", "parse", "read", "write",
    "expectiminimax", "search", "simulate", "value_iteration", "what_if",
    "chart", "describe", "draw", "source", "table",
    "ask", "check_answers", "check_function", "check_sketch", "mark", "question",
    "explore", "follow", "play", "poll", "practice", "predict", "sketch", "step_through",
    "devices", "games",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name != "value_iteration":
        raise AttributeError(f"module 'emm' has no attribute {name!r}")
    from emm.algorithms.iteration import value_iteration  # numpy loads only now

    return value_iteration


def __dir__() -> list[str]:
    return __all__

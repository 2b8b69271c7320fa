"""Running a notebook once, to learn how each of its activities begins."""

from copy import deepcopy
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display
from nbformat.v4 import new_code_cell

from emm.activities.predict import Prediction
from emm.activities.session import Json
from emm.course import notebooks
from emm.course.notebooks import Notebook
from emm.output.folders import Files
from emm.widget.view import View

RECORD = "application/vnd.emm.activity+json"


def record(notebook: Notebook, given: Files) -> list[list[Json]]:
    """For each cell, the first `screen` of each activity, and a `prediction`'s recipe."""
    notebook = deepcopy(notebook)
    notebook.cells.insert(0, new_code_cell(f"from {__name__} import listen; listen(); del listen"))
    _, *cells = notebooks.run_as_student(notebook, given).cells
    return [_records(cell) for cell in cells]


def _records(cell: Notebook) -> list[Json]:
    outputs = cell.get("outputs", [])
    return [output.data[RECORD] for output in outputs if RECORD in output.get("data", {})]


def listen() -> None:
    """Have this kernel show each activity as a record, and not as a widget."""
    shell: Any = get_ipython()
    shell.display_formatter.ipython_display_formatter.for_type(View, _show)


def _show(view: View) -> None:
    activity = view.session.activity
    recipe = activity.recipe if isinstance(activity, Prediction) else None
    display({RECORD: {"screen": view.session.json, "prediction": recipe}}, raw=True)

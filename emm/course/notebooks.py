"""Reading, running and saving notebooks."""

import os
from copy import deepcopy
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbval.plugin import find_comment_markers, find_metadata_tags

from emm.errors import TreeError, at
from emm.files import read_text, write_file
from emm.output.folders import Files, scratch
from emm.widget.view import WIDGET

Notebook = Any  # an nbformat.NotebookNode
NO_PROGRESS = {"TQDM_DISABLE": "1"}  # a progress bar differs from run to run
SAME_ORDER = {"PYTHONHASHSEED": "0"}  # and so does the order of a set
CELL_SECONDS = 2000


def load(path: Path) -> Notebook:
    """A notebook from a file."""
    with at(path):
        text = read_text(path)
        try:
            return nbformat.reads(text, as_version=4)
        except (ValueError, AttributeError, nbformat.ValidationError):
            raise TreeError("this is not a notebook, or it is damaged") from None


def dumps(notebook: Notebook) -> str:
    """A notebook without its widgets, or anything that depends on where it was run."""
    notebook = without_widgets(notebook)
    notebook.metadata.get("language_info", {}).pop("version", None)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
    return f"{nbformat.writes(notebook)}\n"


def without_widgets(notebook: Notebook) -> Notebook:
    """A copy with no widgets, since they do not come back to life."""
    notebook = deepcopy(notebook)
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for output in list(cell.get("outputs", [])):
            if WIDGET in output.get("data", {}):
                del output.data[WIDGET]
                if not output.data:
                    cell.outputs.remove(output)
    return notebook


def code_of(notebook: Notebook) -> list[str]:
    """The source of each code cell."""
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def clear(cell: Notebook) -> None:
    """Make a code cell as it was before it was run."""
    cell.outputs = []
    cell.execution_count = None


def nbval_options(cell: Notebook) -> dict[str, bool]:
    """What nbval's comments and tags ask of a cell: `check`, `skip` and `check_exception`."""
    return dict([*find_metadata_tags(cell.metadata), *find_comment_markers(cell.source)])


def is_run(cell: Notebook) -> bool:
    """Whether a cell holds code, and is not marked to be skipped."""
    if cell.cell_type != "code" or not cell.source.strip():
        return False
    skipped = nbval_options(cell).get("skip") or "skip-execution" in cell.metadata.get("tags", [])
    return not skipped


class _Client(NotebookClient):
    """Runs cells as nbval's markers ask, and names the cell that fails."""

    allow_any_error = False

    async def async_execute_cell(
        self, cell: Notebook, cell_index: int, *args: Any, **more: Any
    ) -> Any:
        if not is_run(cell):
            return cell
        self.allow_errors = self.allow_any_error or "check_exception" in nbval_options(cell)
        try:
            return await super().async_execute_cell(cell, cell_index, *args, **more)
        except CellExecutionError as error:
            cause = f"raised {error.ename}: {error.evalue}; mend it, or tag it raises-exception"
        except CellTimeoutError:
            cause = f"was still running after {CELL_SECONDS:,} seconds"
        except DeadKernelError:
            cause = "killed the kernel"
        raise TreeError(f"cell {cell_index + 1} {cause}")


def run(notebook: Notebook, folder: Path, allow_errors: bool = False) -> Notebook:
    """A copy of a notebook with its cells run, in `folder`."""
    client = _Client(
        deepcopy(notebook), kernel_name="python3", coalesce_streams=True, timeout=CELL_SECONDS
    )
    client.allow_any_error = allow_errors
    environment = os.environ | NO_PROGRESS | SAME_ORDER
    return client.execute(cwd=str(folder), stderr=DEVNULL, env=environment)


def run_as_student(notebook: Notebook, files: Files) -> Notebook:
    """A copy that has been run, past any errors, in a folder that holds only these files."""
    with scratch(files) as folder:
        return run(notebook, folder, allow_errors=True)


def refresh(path: Path) -> None:
    """Run a notebook and save its new outputs."""
    notebook = load(path)
    with at(path):
        notebook = run(notebook, path.parent)
    write_file(path, dumps(notebook))

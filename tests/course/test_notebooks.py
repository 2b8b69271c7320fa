import ast
import re
import subprocess
import sys

import pytest
from samples import ROOT

import emm
from emm.course import notebooks
from emm.course.lab import notebooks_in
from emm.course.students import code_of

ALL = notebooks_in(ROOT / "notebooks")


@pytest.mark.parametrize("path", ALL, ids=lambda path: path.stem)
def test_committed_notebooks_read_with_no_kernel(path):
    notebook = notebooks.load(path)
    assert "widgets" not in notebook.metadata
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        assert cell.execution_count  # or nbval would skip it
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert set(output.get("data", {})) <= {"text/plain", "text/html"}


def test_nbval_notices_a_changed_number_in_a_figure(tmp_path):
    notebook = notebooks.load(ALL[0])
    del notebook.cells[2:]
    notebook.cells[1].source = notebook.cells[1].source.replace("21", "22")
    (tmp_path / "changed.ipynb").write_text(notebooks.dumps(notebook), "utf-8")
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1 and "Cell outputs differ" in done.stdout


def test_the_minimax_that_is_folded_into_the_prose_is_right():
    (cell,) = (cell for cell in notebooks.load(ALL[2]).cells if "```python" in cell.source)
    exec(cell.source.split("```python")[1].split("```")[0], names := {"Kind": emm.Kind})
    assert emm.check_function(names["minimax"], chance=False).score == 1


@pytest.mark.parametrize("path", ALL[:2], ids=lambda path: path.stem)
def test_the_lecture_has_no_try_and_only_the_plainest_comprehensions(path):
    code = "\n".join(code_of(notebooks.load(path)))
    for node in ast.walk(ast.parse(code)):
        assert not isinstance(node, ast.Try | ast.DictComp | ast.SetComp | ast.GeneratorExp)
        if isinstance(node, ast.ListComp):
            (loop,) = node.generators
            assert isinstance(loop.target, ast.Name)
            assert not loop.ifs


@pytest.mark.parametrize("path", ALL, ids=lambda path: path.stem)
def test_no_prediction_is_left_to_the_prose(path):
    prose = [cell.source for cell in notebooks.load(path).cells if cell.cell_type == "markdown"]
    assert not re.search(r"\*\*predict", "\n".join(prose), re.IGNORECASE)


@pytest.mark.parametrize("path", ALL, ids=lambda path: path.stem)
def test_no_notebook_recommends_the_command_that_jumps_to_its_end(path):
    assert not [cell.source for cell in notebooks.load(path).cells if "Run ▸" in cell.source]

"""The students' copy of a solved notebook."""

import re
from pathlib import Path
from urllib.parse import unquote

from emm.course import notebooks
from emm.course.notebooks import Notebook
from emm.course.outputs import shown
from emm.course.solutions import without_blocks
from emm.errors import at
from emm.files import read_text
from emm.output.folders import Files

NAMED = re.compile(r"""["'(](?:\./)?(\w[\w %./-]{0,200}\.\w+)(?= ?["')])""")  # "a.csv", (./b.png)
IMPORTED = re.compile(r"^\s*(?:import|from) (\w+)", re.MULTILINE)


def handed_out(path: Path) -> bytes:
    """The students' copy of a file that goes with a notebook. Solutions can be marked there too."""
    if path.suffix not in (".py", ".md"):
        return path.read_bytes()
    with at(path.name):
        text = read_text(path)
        stripped = without_blocks(text, code=path.suffix == ".py")
    return path.read_bytes() if stripped == text else stripped.encode()


def clear_what_depends(copy: Notebook, files: Files) -> None:
    """Run the copy as a student would, among `files`, and keep only the outputs that come again."""
    rerun = notebooks.run_as_student(copy, files)
    for cell, fresh in zip(copy.cells, rerun.cells):
        comes_again = notebooks.is_run(cell) and shown(cell) == shown(fresh)
        if cell.cell_type == "code" and not comes_again:
            notebooks.clear(cell)
            if any(output.output_type == "error" for output in fresh.outputs):
                tags = {*cell.metadata.get("tags", []), "raises-exception"}  # Run All carries on
                cell.metadata.tags = sorted(tags)


def companions(notebook: Notebook, folder: Path) -> dict[str, bytes]:
    """The files beside or below a notebook that it imports, or names in quotes or in a link."""
    text = "\n".join(cell.source for cell in notebook.cells)
    named = {unquote(name) for name in NAMED.findall(text)}
    imported = {f"{module}.py" for module in IMPORTED.findall(text)}
    return {
        name: (folder / name).read_bytes()
        for name in sorted(named | imported)
        if ".." not in name and not name.endswith(".ipynb") and (folder / name).is_file()
    }

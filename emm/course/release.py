"""Publishing the course: students' copies, solutions and a site, from tested notebooks."""

import os
import re
import subprocess
import sys
from pathlib import Path

from emm.course import lab, notebooks
from emm.course.notebooks import Notebook
from emm.course.site import site
from emm.course.students import clear_what_depends, companions, with_prompts
from emm.errors import TreeError, at
from emm.output import folders
from emm.output.wheel import environment, wheel

START = """# How to start

With Python 3.11 or later, open a terminal in this folder and run:

    pip install uv && uv run --no-project --with ./{wheel} emm lab --folder .

Or, with conda:

    conda env create -f environment.yml && conda activate emm && emm lab --folder .

JupyterLab opens at the first notebook. Your work is saved in this folder.
"""


def release(output: Path, source: Path | None, only: list[str]) -> None:
    """Test the notebooks in `source` whose names begin with any of `only`, and publish them."""
    nearby = (folder for folder in map(Path, ("notebooks", lab.COURSE_FOLDER)) if folder.is_dir())
    source = source or next(nearby, lab.shipped())
    paths = lab.notebooks_in(source)
    for start in only:
        if not any(path.name.startswith(start) for path in paths):
            raise TreeError(f"{source}: no notebook's name begins with {start!r}")
    paths = [path for path in paths if path.name.startswith(tuple(only or [""]))]
    folders.check_ours(output, "release")
    solved = {path: notebooks.load(path) for path in paths}
    print(f"Testing {len(paths)} from {source}", flush=True)
    needed = {name for notebook in solved.values() for name in companions(notebook, source)}
    times = {name: (source / name).stat().st_mtime_ns for name in needed}
    _validate(solved)
    # A file that the solved notebooks write may hold answers, so students do not get it.
    inputs = {name for name in needed if (source / name).stat().st_mtime_ns == times[name]}

    wheel_name, wheel_bytes = wheel()
    handout: dict[str, str | bytes] = {
        wheel_name: wheel_bytes,
        "environment.yml": environment(wheel_name),
        "README.md": START.format(wheel=wheel_name),
    }
    files: dict[str, str | bytes] = {}
    copies = {}
    for path, notebook in solved.items():
        with at(path):
            copy = with_prompts(notebook)
            given = {n: data for n, data in companions(copy, source).items() if n in inputs}
            clear_what_depends(copy, notebook, given)
        copies[path.stem] = copy
        handout |= given | {path.name: notebooks.dumps(copy)}
        answers = companions(notebook, source) | {path.name: notebooks.dumps(notebook)}
        files |= {f"solutions/{name}": content for name, content in answers.items()}
        files |= {f"site/{name}": data for name, data in given.items()}
    files |= {f"students/{name}": content for name, content in handout.items()}
    files |= {f"site/{name}": html for name, html in site(copies).items()}
    files["students.zip"] = folders.zipped({f"emm-course/{n}": c for n, c in handout.items()})
    folders.publish(output, "release", files)


def _validate(solved: dict[Path, Notebook]) -> None:
    fix = "nothing was published; mend it, then run emm refresh on it"
    for path, notebook in solved.items():
        for position, cell in enumerate(notebook.cells, 1):
            if cell.cell_type == "code" and cell.source.strip() and not cell.execution_count:
                raise TreeError(f"{path}: stale, since cell {position} has not been run; {fix}")
    options = ["--nbval", "--nbval-current-env", "--noconftest", "-p", "no:cacheprovider"]
    options += [
        "-c",
        os.devnull,
        f"--nbval-sanitize-with={lab.PACKAGE / 'course/assets/nbval.cfg'}",
    ]
    for path in solved:
        done = subprocess.run(
            [sys.executable, "-m", "pytest", "-xq", "--rootdir=.", *options, f"./{path.name}"],
            cwd=path.parent,
            env=os.environ | notebooks.NO_PROGRESS,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode not in (0, 5):  # 5: it has no code to test
            found = re.search(r"Cell (\d+): (.*)", done.stdout)
            said = (
                f"code cell {int(found[1]) + 1}: {found[2]}"
                if found
                else done.stdout[-300:].strip()
            )
            raise TreeError(f"{path}: nbval finds it stale or failing ({said}); {fix}")

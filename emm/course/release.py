"""Publishing the course: students' copies, solutions and a site, from tested notebooks."""

import os
from multiprocessing.pool import ThreadPool
from pathlib import Path

from emm.course import lab, notebooks
from emm.course.live import lite, runtime
from emm.course.notebooks import Notebook
from emm.course.outputs import check_current
from emm.course.site import site
from emm.course.solutions import without_solutions
from emm.course.students import clear_what_depends, code_of, companions, handed_out
from emm.errors import TreeError, at
from emm.output import folders
from emm.output.wheel import environment, wheel

MAX_KERNELS = 4
START = """# How to start

With Python 3.11 or later, open a terminal in this folder and run:

    pip install uv
    uv run --no-project --with ./{wheel} emm lab --folder .

Or, with conda:

    conda env create -f environment.yml
    conda activate emm
    emm lab --folder .

JupyterLab opens at the first notebook. Your work is saved in this folder.
"""


def release(output: Path, source: Path | None, only: list[str], live: bool = False) -> None:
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
    copies = {}
    for path, notebook in solved.items():
        with at(path):
            copies[path.stem] = without_solutions(notebook)
    if live:
        runtime.prepare()
    print(f"Testing {len(paths)} from {source}", flush=True)
    needed = {name for notebook in solved.values() for name in companions(notebook, source)}
    times = {name: (source / name).stat().st_mtime_ns for name in needed}
    _test(solved, source)
    # A file that the solved notebooks write may hold answers, so students do not get it.
    inputs = {name for name in needed if (source / name).stat().st_mtime_ns == times[name]}

    wheel_name, wheel_bytes = wheel()
    handout: dict[str, str | bytes] = {
        wheel_name: wheel_bytes,
        "environment.yml": environment(wheel_name),
        "README.md": START.format(wheel=wheel_name),
    }
    files: dict[str, str | bytes] = {}
    beside: dict[str, bytes] = {}  # the files that go with the students' notebooks
    for path, notebook in solved.items():
        copy = copies[path.stem]
        with at(path):
            used = {name: data for name, data in companions(copy, source).items() if name in inputs}
            given = {name: handed_out(source / name) for name in used}
            if code_of(copy) != code_of(notebook) or given != used:
                print(f"Running {path.name} without its solutions", flush=True)
                clear_what_depends(copy, given)
        handout |= given | {path.name: notebooks.dumps(copy)}
        answers = companions(notebook, source) | {path.name: notebooks.dumps(notebook)}
        files |= {f"solutions/{name}": content for name, content in answers.items()}
        beside |= given
    files |= {f"students/{name}": content for name, content in handout.items()}
    print("Building the site", flush=True)
    files |= {f"site/{name}": data for name, data in beside.items()}
    files |= {f"site/{name}": content for name, content in site(copies, live, beside).items()}
    if live:
        print("Building JupyterLite", flush=True)
        files |= {f"site/{name}": content for name, content in lite.lab(handout).items()}
    files["site/.nojekyll"] = ""  # or GitHub Pages leaves out names that begin with _
    files["students.zip"] = folders.zipped({f"emm-course/{n}": c for n, c in handout.items()})
    folders.publish(output, "release", files)


def _test(solved: dict[Path, Notebook], source: Path) -> None:
    """Test notebooks side by side. Those that use files may share them, so they take turns."""

    def in_turn(paths: list[Path]) -> None:
        for path in paths:
            with at(f"nothing was published: {path}"):
                check_current(solved[path], source)
            print(f"  {path.name} passed", flush=True)

    with_files = [path for path, notebook in solved.items() if companions(notebook, source)]
    queues = [with_files, *([path] for path in solved if path not in with_files)]
    with ThreadPool(min(MAX_KERNELS, os.cpu_count() or 1)) as pool:  # Ctrl-C does not wait for it
        list(pool.imap(in_turn, queues))

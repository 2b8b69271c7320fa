"""Publishing the course: students' copies, solutions and a site, from tested notebooks."""

from pathlib import Path

from emm.course import lab, notebooks
from emm.course.outputs import check_current
from emm.course.site import site
from emm.course.solutions import without_solutions
from emm.course.students import clear_what_depends, code_of, companions, handed_out
from emm.errors import TreeError, at
from emm.output import folders
from emm.output.wheel import environment, wheel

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
    copies = {}
    for path, notebook in solved.items():
        with at(path):
            copies[path.stem] = without_solutions(notebook)
    print(f"Testing {len(paths)} from {source}", flush=True)
    needed = {name for notebook in solved.values() for name in companions(notebook, source)}
    times = {name: (source / name).stat().st_mtime_ns for name in needed}
    for path, notebook in solved.items():
        with at(f"nothing was published: {path}"):
            check_current(notebook, source)
    # A file that the solved notebooks write may hold answers, so students do not get it.
    inputs = {name for name in needed if (source / name).stat().st_mtime_ns == times[name]}

    wheel_name, wheel_bytes = wheel()
    handout: dict[str, str | bytes] = {
        wheel_name: wheel_bytes,
        "environment.yml": environment(wheel_name),
        "README.md": START.format(wheel=wheel_name),
    }
    files: dict[str, str | bytes] = {}
    for path, notebook in solved.items():
        copy = copies[path.stem]
        with at(path):
            used = {name: data for name, data in companions(copy, source).items() if name in inputs}
            given = {name: handed_out(source / name) for name in used}
            if code_of(copy) != code_of(notebook) or given != used:
                clear_what_depends(copy, given)
        handout |= given | {path.name: notebooks.dumps(copy)}
        answers = companions(notebook, source) | {path.name: notebooks.dumps(notebook)}
        files |= {f"solutions/{name}": content for name, content in answers.items()}
        files |= {f"site/{name}": data for name, data in given.items()}
    files |= {f"students/{name}": content for name, content in handout.items()}
    files |= {f"site/{name}": html for name, html in site(copies).items()}
    files["students.zip"] = folders.zipped({f"emm-course/{n}": c for n, c in handout.items()})
    folders.publish(output, "release", files)

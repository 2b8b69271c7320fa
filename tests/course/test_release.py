import json
import re
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from emm import TreeError
from emm.cli import main
from emm.course import notebooks
from emm.output import folders


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """An instructor's own notebook, and its release."""
    folder = tmp_path_factory.mktemp("course")
    cells = [
        new_markdown_cell("# Mine & yours\n\n$x^2$ and [on](2-other.ipynb)"),
        new_code_cell(
            "import emm\nfrom pathlib import Path\n"
            "seen = []\nemm.step_through(emm.read('mine.tree'))"
        ),
        new_code_cell(
            "secret = 6 * 7117\nseen.append(secret)\nPath('a.txt').write_text(str(secret))",
            metadata={"tags": ["solution"]},
        ),
        new_markdown_cell(
            "It is 42702.", metadata={"tags": ["solution"], "prompt": ["Expl", "ain."]}
        ),
        new_code_cell("secret"),
        new_code_cell("print(seen)"),
        new_code_cell("print(Path('a.txt').read_text())\n_ = Path('a.txt').write_text(str(seen))"),
        new_code_cell("print('independent')"),
    ]
    nbformat.write(new_notebook(cells=cells), folder / "1-mine.ipynb")
    (folder / "mine.tree").write_text("max(3, 5)")
    (folder / "key.csv").write_text("42702")
    (folder / "2-other.ipynb").write_text("broken")
    notebooks.refresh(folder / "1-mine.ipynb")
    assert release(folder, folder / "out") == 0
    return folder


def release(source, output):
    return main(["release", "--notebooks", str(source), "-o", str(output), "--only", "1"])


def test_students_get_no_trace_of_a_solution(course):
    files = contents(course / "out")
    assert (course / "a.txt").read_text() == "[42702]"
    assert [
        name for name, data in sorted(files.items()) if b"42702" in data or b"7117" in data
    ] == ["solutions/1-mine.ipynb", "solutions/a.txt"]
    cells = json.loads(files["students/1-mine.ipynb"])["cells"]
    assert cells[3]["source"] == ["Explain."] and cells[4]["metadata"]["tags"] == [
        "raises-exception"
    ]
    assert [bool(cell["outputs"]) for cell in cells[4:]] == [False, False, False, True]
    ran = notebooks.run(
        notebooks.load(course / "out/students/1-mine.ipynb"), course / "out/students"
    )
    assert ran.cells[-1].outputs[0].text == "independent\n"


def test_the_zip_is_the_students_folder_and_its_wheel_has_no_notebooks(course):
    with zipfile.ZipFile(course / "out/students.zip") as archive:
        zipped = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
    assert zipped == contents(course / "out/students")
    with zipfile.ZipFile(next(course.glob("out/students/*.whl"))) as wheel:
        assert "emm/cli.py" in wheel.namelist() and "ipynb" not in str(wheel.namelist())


def test_the_site(course):
    html = (course / "out/site/1-mine.html").read_text("utf-8")
    assert "<title>Mine &amp; yours" in html and "<msup>" in html and "2-other" not in html
    assert html.count('"leads":') == 2  # a screen for each step
    assert "To use the controls" not in html
    assert "The controls are in the notebook" not in html


def test_the_same_input_gives_the_same_bytes(course):
    before = contents(course / "out")
    assert release(course, course / "out") == 0 and contents(course / "out") == before


@pytest.mark.parametrize(
    ("old", "new"),
    [("print('independent')", "print(1)"), ("print(seen)", "1 / 0"), ('count": 5', 'count": null')],
)
def test_a_stale_or_failing_notebook_publishes_nothing(course, tmp_path, capsys, old, new):
    text = (course / "1-mine.ipynb").read_text("utf-8")
    (tmp_path / "1-mine.ipynb").write_text(text.replace(old, new), "utf-8")
    (tmp_path / "mine.tree").write_text("max(3, 5)")
    assert release(tmp_path, tmp_path / "out") == 2 and not (tmp_path / "out").exists()
    assert "cell" in capsys.readouterr().err


def refreshed(folder, *sources):
    cells = [new_code_cell(source) for source in sources]
    nbformat.write(new_notebook(cells=cells), folder / "1.ipynb")
    notebooks.refresh(folder / "1.ipynb")


def test_an_ordinary_notebook_is_released_after_a_refresh(tmp_path):
    refreshed(
        tmp_path,
        "1 + 1;",
        "%%time\nsum(range(1000))",
        "%time x = 3",
        "%timeit -n 2 -r 2 x + 1",
        "object(), (lambda: 0), map(str, [])",
        "import matplotlib.pyplot as plt\nplt.plot([1, 2])",
        "plt.plot([2, 1]);",
        "",
        "# only a comment",
        "import warnings\nwarnings.warn('careful')",
        "import random\nfor c in 'abcdefgh':\n    print(c, flush=random.random() < 0.5)",
        "print(set('abcdefgh'))",
        "from IPython.display import clear_output\nprint(1)\nclear_output()\nprint(2)",
        "display('old', display_id=True).update('new')",
        "# NBVAL_IGNORE_OUTPUT\nrandom.random()",
        "# NBVAL_SKIP\ninput()",
        "# NBVAL_RAISES_EXCEPTION\n1 / 0",
    )
    assert release(tmp_path, tmp_path / "out") == 0


def test_a_varying_output_is_shown_with_the_marker_as_its_fix(tmp_path, capsys):
    refreshed(tmp_path, "import random", "print('drew', random.random())")
    assert release(tmp_path, tmp_path / "out") == 2
    said = capsys.readouterr().err
    assert re.search(r"cell 2 .*\n +saved: drew .*\n +now: +drew .*\n.*# NBVAL_IGNORE_OUTPUT", said)
    assert "refresh" not in said


def test_marked_solutions_and_their_outputs_reach_no_student(tmp_path):
    block = "def {}():\n    ### BEGIN SOLUTION\n    return 6 * 7117\n    ### END SOLUTION"
    (tmp_path / "helper.py").write_text(block.format("given"))
    refreshed(
        tmp_path,
        block.format("answer"),
        "answer()",
        "import helper\nhelper.given()",
        "import sys\nprint(answer(), file=sys.stderr)",
        "### BEGIN HIDDEN TESTS\nassert answer() == 42702\n### END HIDDEN TESTS",
    )
    assert release(tmp_path, tmp_path / "out") == 0
    files = contents(tmp_path / "out")
    holders = {name for name, data in files.items() if re.search(rb"\b(42702|7117)\b", data)}
    assert holders == {"solutions/1.ipynb", "solutions/helper.py"}


def test_students_are_given_one_command_to_a_line(course):
    assert "&&" not in (course / "out/students/README.md").read_text()


def test_binder_is_told_which_python(course):
    assert "- python=3.11\n" in (course / "out/students/environment.yml").read_text()


@pytest.mark.parametrize("litter", [".DS_Store", "Thumbs.db", "desktop.ini", "._notes"])
def test_a_file_browsers_litter_does_not_make_a_folder_somebody_elses(tmp_path, litter):
    (tmp_path / litter).write_text("")
    folders.publish(tmp_path, "release", {"a": "1"})
    assert (tmp_path / "a").read_text() == "1"


def test_publishing_loses_nobodys_work(tmp_path):
    out = tmp_path / "out"
    folders.publish(out, "release", {"a/old": "1", "b": "1"})
    (out / "a/notes").write_text("mine")
    folders.publish(out, "release", {"b": "2"})
    assert {**contents(out), folders.MANIFEST: 0} == {
        "a/notes": b"mine",
        "b": b"2",
        folders.MANIFEST: 0,
    }
    (out / "b").write_text("edited")
    for folder, kind, cause in (
        (out, "release", "edited"),
        (out, "mark", "not made"),
        (out / "a", "release", "not made"),
    ):
        with pytest.raises(TreeError, match=cause):
            folders.publish(folder, kind, {"b": "3"})


def test_an_interrupted_swap_leaves_the_last_release(tmp_path, monkeypatch):
    folders.publish(tmp_path / "out", "release", {"a": "1"})
    before, rename = contents(tmp_path), Path.rename

    def interrupted(path, target):
        if path.suffix == ".draft":
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        folders.publish(tmp_path / "out", "release", {"a": "2"})
    assert contents(tmp_path) == before


def test_a_notebook_can_read_what_an_earlier_one_writes(tmp_path):
    writes = "import time\nfile = open('shared.txt', 'w')\ntime.sleep(1)\nprint(7, file=file)"
    sources = {"1a": f"{writes}\nfile.close()", "1b": "open('shared.txt').read()"}
    for name, source in sources.items():
        nbformat.write(new_notebook(cells=[new_code_cell(source)]), tmp_path / f"{name}.ipynb")
        notebooks.refresh(tmp_path / f"{name}.ipynb")
    (tmp_path / "shared.txt").write_text("old")
    assert release(tmp_path, tmp_path / "out") == 0


def test_the_site_tells_github_pages_to_serve_every_file(course):
    assert (course / "out/site/.nojekyll").is_file()

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import charset_normalizer
import pytest
import yaml

from emm.cli import main
from emm.homework.gradescope import results

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section
"One, Student",501,1,sone@example.org,A
"Two, Student",502,2,stwo,A
"""


@pytest.fixture
def submit(unset):
    """Lay out Gradescope's folders, with the first student's paper handed in by `user`."""
    unset.assign(CANVAS)
    assert main(["gradescope", "hw", "-o", "auto.zip"]) == 0
    with zipfile.ZipFile("auto.zip") as archive:
        archive.extractall("source")
    Path("submission").mkdir()
    Path("submission/work.ipynb").write_text(unset.worse("1"), "utf-8")

    def submit(**user):
        Path("submission_metadata.json").write_text(json.dumps({"users": [user]}))
        return results(Path.cwd())

    return submit


@pytest.mark.parametrize("user", [{"sid": "001"}, {"email": "SOne@example.org"}, {"name": "Staff"}])
def test_the_owner_or_an_unknown_submitter_is_marked(submit, user):
    assert [(t["score"], t["max_score"]) for t in submit(**user)["tests"]] == [(4, 4), (1, 2)]


@pytest.mark.parametrize(
    "user", [{"sid": "2"}, {"email": "stwo@example.org", "id": 1}, {"name": "Student Two"}]
)
def test_a_classmates_paper_is_refused(submit, user):
    assert submit(**user)["output"].endswith("this paper was set for another student")


def test_all_output_is_text(submit):
    said = submit(sid="1")
    assert {part["output_format"] for part in [said, *said["tests"]]} == {"text"}


@pytest.mark.skipif(os.name != "posix", reason="the autograder is a shell script")
def test_the_scripts_need_only_the_libraries_that_they_install(submit, tmp_path):
    expected = submit(sid="1")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "bare"], check=True)
    (installed,) = Path("bare").glob("lib/*/site-packages")
    for library in charset_normalizer, yaml:
        (installed / library.__name__).symlink_to(Path(library.__file__).parent)
    env = {"PATH": f"{tmp_path}/bare/bin:{os.defpath}"}
    subprocess.run(["bash", "source/run_autograder"], env=env, check=True)
    assert json.loads(Path("results/results.json").read_text()) == expected

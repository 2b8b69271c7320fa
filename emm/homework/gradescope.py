"""A Gradescope autograder: making its zip, and what it runs."""

import json
from importlib.metadata import requires
from pathlib import Path
from typing import Any

from emm.errors import TreeError
from emm.files import write_file
from emm.homework import record
from emm.homework.collect import take_files
from emm.homework.record import Assignment
from emm.homework.sites import gradescope_sender
from emm.homework.submissions import OWNER, Submissions
from emm.homework.unpack import Unpacker
from emm.output.folders import zipped
from emm.output.pages import asset
from emm.output.wheel import DISTRIBUTION, wheel

LIBRARIES = "charset-normalizer", "jinja2", "pyyaml"  # all that marking imports


def autograder(folder: Path, output: Path) -> None:
    """Write the zip to upload."""
    Assignment.load(folder)
    if output.suffix.lower() != ".zip":
        raise TreeError(f"{output}: end the autograder's name with .zip")
    files: dict[str, str | bytes] = {name: asset(name) for name in ("setup.sh", "run_autograder")}
    files.update([wheel(), (record.FILE, (folder / record.FILE).read_bytes())])
    needs = [need for need in requires(DISTRIBUTION) or [] if need.startswith(LIBRARIES)]
    files["requirements.txt"] = "".join(f"{need}\n" for need in needs)
    write_file(output, zipped(files))


def results(root: Path) -> dict[str, Any]:
    """Mark the one submission under `root`, which is laid out as /autograder is."""
    submissions = Submissions(Assignment.load(root / "source"))
    metadata = root / "submission_metadata.json"
    users = json.loads(metadata.read_bytes()).get("users") if metadata.exists() else None
    take_files(
        submissions, Unpacker().files(root / "submission"), gradescope_sender("", users or [])
    )
    papers = [paper for paper in submissions.papers.values() if submissions.copies[paper.code]]
    marked = submissions.mark(papers[0]) if len(papers) == 1 else None
    # A student is not told whose paper theirs was taken for.
    notes = [f"{p.where}: {p.reason.split(OWNER)[0]}" for p in submissions.problems]
    if marked is None:
        advice = "This could not be marked. Hand in exactly one homework notebook: your own."
        return {"score": 0, "output": "\n".join([advice, *notes]), "output_format": "text"}
    tests = [
        {
            "name": f"Question {number}",
            "score": feedback.points,
            "max_score": len(asked.answers),
            "output": "\n".join(feedback.lines),
            "output_format": "text",
            "visibility": "after_published",  # or resubmitting would reveal the answers
        }
        for number, (asked, feedback) in enumerate(zip(marked.questions, marked.feedback), 1)
    ]
    output = "\n".join(["Your notebook was read.", *notes])
    return {"output": output, "output_format": "text", "tests": tests}


if __name__ == "__main__":
    write_file("results/results.json", json.dumps(results(Path.cwd()), indent=1))

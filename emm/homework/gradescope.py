"""A Gradescope autograder: making its zip, and what it runs. It needs no library but emm."""

import json
from pathlib import Path
from typing import Any

from emm.errors import TreeError
from emm.files import write_file
from emm.homework import record
from emm.homework.record import Assignment, Paper
from emm.homework.roster import same_id
from emm.homework.submissions import collect
from emm.output.folders import zipped
from emm.output.pages import asset
from emm.output.wheel import wheel


def autograder(folder: Path, output: Path) -> None:
    """Write the zip to upload."""
    Assignment.load(folder)
    if output.suffix.lower() != ".zip":
        raise TreeError(f"{output}: end the autograder's name with .zip")
    files: dict[str, str | bytes] = {name: asset(name) for name in ("setup.sh", "run_autograder")}
    files.update([wheel(), (record.FILE, (folder / record.FILE).read_bytes())])
    write_file(output, zipped(files))


def results(root: Path) -> dict[str, Any]:
    """Mark the one submission under `root`, which is laid out as /autograder is."""
    assignment = Assignment.load(root / "source")
    pile = collect(assignment, root / "submission")
    papers, marked = [pile.papers[code] for code in pile.handed], None
    own = _submitters_papers(assignment, root / "submission_metadata.json")
    if len(papers) != 1:
        pile.report("", None, "hand in exactly one homework notebook")
    elif own and papers[0] not in own:
        pile.report("", None, "this paper was set for another student; hand in your own")
    else:
        marked = pile.mark(papers[0])
    notes = [f"{p.where}: {p.reason}" if p.where else p.reason for p in pile.problems]
    if marked is None:
        return {"score": 0, "output": "\n".join(["This could not be marked.", *notes])}
    tests = [
        {
            "name": f"Question {number}",
            "score": feedback.points,
            "max_score": len(asked.answers),
            "output": "\n".join(feedback.lines),
            "visibility": "after_published",  # or resubmitting would reveal the answers
        }
        for number, (asked, feedback) in enumerate(marked, 1)
    ]
    return {"output": "\n".join(["Your notebook was read.", *notes]), "tests": tests}


def _submitters_papers(assignment: Assignment, metadata: Path) -> list[Paper]:
    """The papers of those who submitted, if the class list knows them by id or email."""
    users = json.loads(metadata.read_bytes()).get("users", []) if metadata.exists() else []
    known = {same_id(str(user[key])) for user in users for key in ("sid", "email") if user.get(key)}
    return [p for p in assignment.papers if known & {same_id(p.id), same_id(p.email)}]


if __name__ == "__main__":
    write_file("results/results.json", json.dumps(results(Path.cwd()), indent=1))

"""Gathering what was handed in, from folders, zips, single files and tables."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from emm.errors import TreeError, at
from emm.formats import sheets
from emm.homework.record import CODE, Assignment
from emm.homework.sites import Receipts, Sender
from emm.homework.submissions import Submissions
from emm.homework.tables import is_header, take_table
from emm.homework.unpack import File, Unpacker
from emm.homework.work import read_work


def collect(assignment: Assignment, sources: Sequence[Path]) -> Submissions:
    """The answers in all the sources, sorted by student."""
    submissions = Submissions(assignment)
    unpacker = Unpacker()
    for source in sources:
        with at(source):
            if not source.exists():
                raise TreeError("no such file or folder; check its name")
            table = _table(source)
            if table is None:
                take_files(submissions, unpacker.files(source))
            else:
                take_table(submissions, source.name, table)
    return submissions


def _table(source: Path) -> str | None:
    """The text of a source that is neither a download nor one student's work."""
    if not source.is_file() or source.suffix.lower() in (".zip", ".ipynb"):
        return None
    text = sheets.read(source, is_header)
    return None if CODE.search(text) else text


def take_files(
    submissions: Submissions, files: Iterable[File], sender: Sender | None = None
) -> None:
    """Add one download. Without a `sender`, each file's path says who sent it."""
    receipts = Receipts()
    read, unread = [], []
    for name, data, fault in files:
        try:
            if fault:
                raise TreeError(fault)
            if sender or not receipts.take(name, data):
                read.append((name, read_work(data)))
        except TreeError as error:
            code = CODE.search(data.decode("latin-1"))
            owner = submissions.papers.get(code[0]) if code else None
            unread.append((name, owner, str(error)))
    # Only now are the senders known, since a receipt can come after the files that it is for.
    for name, work in read:
        submissions.add(name, work, sender or receipts.sender(name))
    for name, owner, cause in unread:
        senders = submissions.senders_paper(sender or receipts.sender(name))
        submissions.report(name, senders or owner, cause)

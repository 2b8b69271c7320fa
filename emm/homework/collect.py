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
    submissions, unpacker = Submissions(assignment), Unpacker()
    for source in sources:
        with at(source):
            if not source.exists():
                raise TreeError("no such file or folder; check its name")
            if source.is_file() and source.suffix.lower() not in (".zip", ".ipynb"):
                text = sheets.read(source, is_header)
                if not CODE.search(text):
                    take_table(submissions, source.name, text)
                    continue
            take_files(submissions, unpacker.files(source))
    return submissions


def take_files(
    submissions: Submissions, files: Iterable[File], sender: Sender | None = None
) -> None:
    """Add one download. Without a `sender`, each file's path says who sent it."""
    receipts, read, unread = Receipts(), [], []
    for name, data in files:
        if isinstance(data, str):
            unread.append((name, "", data))
            continue
        try:
            if sender or not receipts.take(name, data):
                read.append((name, read_work(data)))
        except TreeError as error:
            code = CODE.search(data.decode("latin-1"))
            unread.append((name, code[0] if code else "", str(error)))
    # Only now are the senders known, since a receipt can come after the files that it is for.
    for name, work in read:
        submissions.add(name, work, sender or receipts.sender(name))
    for name, owner, reason in unread:
        paper = submissions.senders_paper(
            sender or receipts.sender(name)
        ) or submissions.papers.get(owner)
        submissions.report(name, paper, reason)

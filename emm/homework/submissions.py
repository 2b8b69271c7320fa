"""Gathering what was handed in, from folders, zips, single files and tables."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from emm.errors import TreeError, at
from emm.formats import sheets
from emm.homework.pile import Pile
from emm.homework.record import CODE, Assignment
from emm.homework.sites import Receipts, Sender
from emm.homework.tables import is_header, take_table
from emm.homework.unpack import File, Unpacker
from emm.homework.work import read_work


def collect(assignment: Assignment, sources: Sequence[Path]) -> Pile:
    """The answers in all the sources, sorted by student."""
    pile, unpacker = Pile(assignment), Unpacker()
    for source in sources:
        with at(source):
            if not source.exists():
                raise TreeError("no such file or folder; check its name")
            if source.is_file() and source.suffix.lower() not in (".zip", ".ipynb"):
                text = sheets.read(source, is_header)
                if not CODE.search(text):
                    take_table(pile, source.name, text)
                    continue
            take_files(pile, unpacker.files(source))
    return pile


def take_files(pile: Pile, files: Iterable[File], sender: Sender | None = None) -> None:
    """Add one download to the pile. Without a `sender`, each file's path says who sent it."""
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
        pile.add(name, work, sender or receipts.sender(name))
    for name, owner, reason in unread:
        paper = pile.senders_paper(sender or receipts.sender(name)) or pile.papers.get(owner)
        pile.report(name, paper, reason)

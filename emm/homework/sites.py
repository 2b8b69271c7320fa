"""Who a course site says handed a file in, and when. Each site tells it in the file's path."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import chain
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import yaml

from emm.errors import TreeError
from emm.files import decode
from emm.homework.record import Paper
from emm.homework.roster import name_words, same_id

CANVAS = re.compile(
    r"(?P<name>[^\d\s]+?\d*)(?P<late>_LATE|_late)?_(?P<user>\d+)_(?P<upload>\d{1,18})"
    r"_(?P<file>.+?)(?:-(?P<again>\d{1,3}))?(?:\.\w+)?"
)
BRIGHTSPACE = re.compile(
    r"(?P<user>\d+)-\d+ ?- (?P<name>.+?) ?- (?P<time>[^-]*\d{4}[^-]*?)(?: ?- .+)?"
)
BLACKBOARD = re.compile(
    r"(?P<user>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:(?P<receipt>\.txt)|_.+)"
)
MOODLE = re.compile(r"(?P<name>.+?)_(?P<user>\d+)_assignsubmission_.*")
GRADESCOPE = "submission_metadata.yml"
BRIGHTSPACE_TIMES = [
    f"{day} {clock}"
    for day in ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y")
    for clock in ("%I%M %p", "%H%M")
]

Clue = tuple[str, str]  # a kind of identifier and its value, such as ("login", "sone")


class Sender(NamedTuple):
    """The account from which a file was handed in."""

    account: str  # the same for each of its attempts
    people: Sequence[Sequence[Clue]]  # for each member of a group, the surest clue first
    attempt: tuple[int, ...] = ()  # greater for a later one; empty if the site does not say
    late: bool = False
    upload: str = ""  # the file's own name, on a site that dates each file and not the attempt

    def told(self, kind: str) -> list[str]:
        """The identifiers of one kind that the site gave."""
        clues = chain.from_iterable(self.people)
        return [value for its_kind, value in clues if its_kind == kind and value]


UNKNOWN = Sender("", [])


class Directory:
    """The class, by everything that a site may call a student."""

    def __init__(self, papers: Iterable[Paper]) -> None:
        self.codes: dict[Clue, set[str]] = defaultdict(set)
        for paper in papers:
            for kind, value in _clues(paper):
                if value:
                    self.codes[kind, value].add(paper.code)

    def find(self, sender: Sender) -> set[str]:
        """The codes of the papers that could be the sender's: several for a group or namesakes."""
        found: set[str] = set()
        for clues in sender.people:
            fits: set[str] = set()
            for clue in clues:
                codes = self.codes.get(clue, set())
                if not fits:
                    fits = codes
                elif fits & codes:  # a weaker clue only narrows the choice
                    fits = fits & codes
            found |= fits
        return found


def _clues(paper: Paper) -> list[Clue]:
    words = name_words(paper.name)
    orders = ["".join(words[i:] + words[:i]) for i in range(len(words))]  # surname first or last
    logins = [same_id(login) for login in (paper.login, paper.email, paper.id)]
    return [
        ("canvas", same_id(paper.canvas_id)),
        ("id", same_id(paper.id)),
        *(("login", login) for login in logins),
        *(("mailbox", login.partition("@")[0]) for login in logins),
        *(("name", order) for order in orders),
    ]


def _name(name: str) -> Clue:
    return "name", "".join(name_words(name))


class Receipts:
    """What the sites add to a download. They are nobody's work, but some say whose work is."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}  # by Blackboard's account
        self.folders: dict[PurePosixPath, Sender] = {}  # Gradescope's

    def take(self, name: str, data: bytes) -> bool:
        """Whether a file is a receipt. If so, note what it says."""
        path = PurePosixPath(name)
        if self.sender(str(path.parent)).account:
            return False  # it is among a student's own files
        blackboard = BLACKBOARD.fullmatch(path.name)
        if blackboard and blackboard["receipt"]:
            named = re.match(r"Name: ([^(\n]*)", decode(data))
            self.names[blackboard["user"]] = named[1] if named else ""
            return True
        if path.name == GRADESCOPE:
            self._take_gradescopes(path.parent, data)
            return True
        return path.name == "index.html" and not self.sender(name).account  # Brightspace's

    def _take_gradescopes(self, export: PurePosixPath, metadata: bytes) -> None:
        try:
            for folder, about in yaml.load(metadata, yaml.BaseLoader).items():
                users = [_without_colons(user) for user in about[":submitters"]]
                sender = gradescope_sender(about.get(":created_at", ""), users)
                self.folders[export / folder] = sender
        except (yaml.YAMLError, AttributeError, KeyError, TypeError, RecursionError):
            raise TreeError("corrupt: who handed in what cannot be read; export it again") from None

    def sender(self, name: str) -> Sender:
        """Who handed a file in. The outermost name counts, since a student chooses the rest."""
        path = PurePosixPath(name)
        # A download's own name says nothing, unless it is a single file.
        inside = [step for step in [*reversed(path.parents), path] if len(step.parts) > 1]
        for step in inside or [path]:
            sender = self.folders.get(step) or self._named(step.name)
            if sender:
                return sender
        return UNKNOWN

    def _named(self, name: str) -> Sender | None:
        if match := MOODLE.fullmatch(name):
            return Sender(f"Moodle {match['user']}", [[_name(match["name"])]])
        if match := BRIGHTSPACE.fullmatch(name):
            time = _brightspace_time(match["time"])
            return Sender(f"Brightspace {match['user']}", [[_name(match["name"])]], time)
        if match := BLACKBOARD.fullmatch(name):
            words = match["user"].split("_")  # the title and the username may both hold a _
            logins = [same_id("_".join(words[i:])) for i in range(1, len(words))]
            clues = [("login", login) for login in logins]
            clues.append(_name(self.names.get(match["user"], "")))
            clues += [("mailbox", login) for login in logins]
            time = tuple(map(int, match["time"].split("-")))
            return Sender(f"Blackboard {match['user']}", [clues], time)
        if match := CANVAS.fullmatch(name):
            user = same_id(match["user"])
            clues = [("canvas", user), _name(match["name"]), ("id", user)]
            order = int(match["upload"]), int(match["again"] or 0)
            return Sender(f"Canvas {user}", [clues], order, bool(match["late"]), match["file"])
        return None


def _without_colons(user: Mapping[str, Any]) -> dict[str, Any]:
    """Gradescope's keys are Ruby's symbols, as in `:name`."""
    return {key.lstrip(":"): value for key, value in user.items()}


def gradescope_sender(created: str, users: Sequence[Mapping[str, Any]]) -> Sender:
    """Gradescope's submitters. It promises a name and an email for each, but no `sid`."""
    people = []
    for user in users:
        sid, email, name = (str(user.get(key) or "") for key in ("sid", "email", "name"))
        sure = [("id", same_id(sid)), ("login", same_id(email))]
        people.append([*sure, _name(name), ("mailbox", same_id(email).partition("@")[0])])
    return Sender(f"Gradescope {people}", people, _gradescope_time(created))


def _gradescope_time(text: str) -> tuple[int, ...]:
    try:
        return datetime.fromisoformat(re.sub(r" (?=[Z+-])", "", text)).utctimetuple()[:6]
    except (ValueError, OverflowError):
        return ()


def _brightspace_time(text: str) -> tuple[int, ...]:
    text = " ".join(re.sub(r"[,.:_]", "", text).split())
    text = re.sub(r"\b(\d{3})\b", r"0\1", text)  # or 115 would be read as 11:05
    for form in BRIGHTSPACE_TIMES:
        try:
            return datetime.strptime(text, form).timetuple()[:5]
        except ValueError:
            continue
    return ()

"""Whose work each file is, which copy counts, and its marking."""

from collections import defaultdict
from typing import NamedTuple

from emm.exercises.feedback import Feedback, Verdict
from emm.homework.problems import Problem
from emm.homework.record import Assignment, Paper
from emm.homework.roster import same_id
from emm.homework.setting import Asked
from emm.homework.sites import UNKNOWN, Directory, Sender
from emm.homework.work import Answers, Work, agree
from emm.prose import listed


class Copy(NamedTuple):
    """One set of answers to a paper."""

    where: str
    answers: Answers
    doubts: list[str]
    sender: Sender = UNKNOWN
    vouched: bool = False  # whether the course site says that the paper's owner handed it in


class Marked(NamedTuple):
    feedback: list[Feedback]  # on each question
    late: bool


class Submissions:
    """Everything that was handed in, sorted by whose paper it is."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.papers = {paper.code: paper for paper in assignment.papers}
        self.directory = Directory(assignment.papers)
        self.copies: dict[str, list[Copy]] = defaultdict(list)  # by the paper's code
        self.problems: list[Problem] = []
        self.reported: set[str] = set()  # the codes of papers that have a problem listed

    def report(self, where: str, paper: Paper | None, cause: str, private: str = "") -> None:
        if paper:
            self.reported.add(paper.code)
            self.problems.append(Problem(where, paper.id, paper.name, cause, private))
        else:
            self.problems.append(Problem(where, "", "", cause, private))

    def senders_paper(self, sender: Sender) -> Paper | None:
        """The paper of whoever handed a file in, if that can be only one student."""
        codes = self.directory.find(sender)
        return self.papers[codes.pop()] if len(codes) == 1 else None

    def add(self, where: str, work: Work, sender: Sender) -> None:
        """File a piece of work under its paper, unless somebody else handed it in."""
        own = self.directory.find(sender)  # the codes of the papers that could be the sender's
        senders = self.senders_paper(sender)
        codes = (work.codes & own) or work.codes
        doubts = list(work.doubts)
        if not codes and senders and work.answers:
            codes = {senders.code}
            doubts.append("check: it holds no paper code, so it was marked as the sender's paper")
        if len(codes) > 1:
            return self.report(where, senders, "unknown: it holds the codes of several papers")
        if not codes & self.papers.keys():
            return self.report(where, senders, "unknown: it holds no paper code of this assignment")
        (paper,) = (self.papers[code] for code in codes)
        if (own and paper.code not in own) or _is_another_canvas_user(sender, paper):
            cause = "not marked: this paper was set for another student"
            return self.report(where, senders, cause, f"; its owner is {paper.name} ({paper.id})")
        if len(work.codes) > 1:
            doubts.append("check: it also holds the code of another paper")
        if not own and (sender.told("name") or (sender.told("login") and paper.login)):
            doubts.append("check: its sender is not on the class list, so it went by its code")
        self.copies[paper.code].append(Copy(where, work.answers, doubts, sender, bool(own)))

    def mark(self, paper: Paper) -> Marked | None:
        """The paper's marks, or None with the reason added to `problems`."""
        copies = self._copies_that_count(paper)
        if not copies:
            return None
        where = ", ".join(copy.where for copy in copies)
        questions = self.assignment.questions_of(paper)
        answers, disputed = _merge(copies)
        if disputed:
            numbers = ", ".join(f"Q{number}" for number in sorted(disputed))
            scores = listed([str(_parts_right(questions, copy.answers)) for copy in copies])
            advice = (
                f", and would be right in {scores} parts; "
                "remove all but the owner's, and mark again"
            )
            self.report(where, paper, f"duplicate: the copies differ on {numbers}", advice)
            return None
        if len(copies) > 1:
            self.report(where, paper, "duplicate: the copies agree, so they were marked as one")
        if self._may_be_a_namesakes(copies):
            reason = "check: its sender could be a namesake, whose own paper was not handed in"
            self.report(where, paper, reason)
        feedback = _mark(questions, answers)
        doubts = [doubt for copy in copies for doubt in copy.doubts]
        for doubt in dict.fromkeys(doubts + _zeros_to_check(feedback, answers)):
            self.report(where, paper, doubt)
        sent = [copy.sender for copy in copies if copy.sender.account]
        return Marked(feedback, bool(sent) and all(sender.late for sender in sent))

    def _copies_that_count(self, paper: Paper) -> list[Copy]:
        """Each sender's last attempt with answers in it; the owner's alone, if that is known."""
        handed = self.copies[paper.code]
        if not handed and paper.code not in self.reported:
            self.report("", paper, "missing: nothing was handed in, or nothing recognisable")
        filled = [copy for copy in handed if copy.answers]
        trusted = [copy for copy in filled if copy.vouched] or filled
        likely = trusted
        if len(_accounts(trusted)) > 1:
            likely = [c for c in trusted if not self._has_another_paper(c.sender, paper)] or trusted
        counted = [copy for copy in likely if not _later_attempts(copy, likely)]
        for copy in handed:
            later = _later_attempts(copy, counted)
            causes = []
            if not copy.answers:
                if not later:
                    causes = ["empty: no answer is filled in; was it saved first?", *copy.doubts]
            elif copy not in trusted:
                causes = ["not marked: another copy is known to come from the paper's owner"]
            elif copy not in likely:
                causes = ["not marked: its sender has another paper, so this one is a classmate's"]
            elif any(_is_another_file(other, copy) for other in later):
                causes = ["not marked: a file with other answers was uploaded after this one"]
            for cause in causes:
                self.report(copy.where, paper, cause)
        return counted

    def _has_another_paper(self, sender: Sender, paper: Paper) -> bool:
        """Whether a sender handed in some other paper, which nobody else did."""
        others = (copies for code, copies in self.copies.items() if code != paper.code)
        return any(_accounts(copies) == {sender.account} for copies in others)

    def _may_be_a_namesakes(self, copies: list[Copy]) -> bool:
        """Whether a sender's name also fits a student for whom nothing has come in."""
        for copy in copies:
            codes = self.directory.find(copy.sender)
            if len(codes) > len(copy.sender.people) and not all(map(self.copies.get, codes)):
                return True
        return False


def _accounts(copies: list[Copy]) -> set[str]:
    """The accounts that these copies are known to come from."""
    return {copy.sender.account for copy in copies} - {""}


def _is_another_canvas_user(sender: Sender, paper: Paper) -> bool:
    """Canvas's id settles it, even where the sender is not on the class list."""
    told = sender.told("canvas")
    return bool(told and paper.canvas_id) and same_id(paper.canvas_id) not in told


def _later_attempts(copy: Copy, others: list[Copy]) -> list[Copy]:
    """Those that the same sender is known to have handed in after this copy."""
    if not copy.sender.attempt:
        return []
    own = [other for other in others if other.sender.account == copy.sender.account]
    return [other for other in own if other.sender.attempt > copy.sender.attempt]


def _is_another_file(one: Copy, other: Copy) -> bool:
    """Whether two copies may be rival files of one attempt, and not two attempts."""
    return one.sender.upload != other.sender.upload and one.answers != other.answers


def _merge(copies: list[Copy]) -> tuple[Answers, set[int]]:
    """The answers of all the copies, and the numbers of the questions on which they differ."""
    merged: Answers = {}
    for copy in copies:
        merged |= copy.answers
    may_fill_gaps = len(_accounts(copies)) <= 1  # one student's answers never fill another's
    disputed = set()
    for (number, part), answer in merged.items():
        for copy in copies:
            given = copy.answers.get((number, part))
            if not (agree(given, answer) if given else may_fill_gaps):
                disputed.add(number)
    return merged, disputed


def _mark(questions: list[Asked], answers: Answers) -> list[Feedback]:
    return [
        asked.mark({part: answers.get((number, part.lower())) for part in asked.answers})
        for number, asked in enumerate(questions, 1)
    ]


def _parts_right(questions: list[Asked], answers: Answers) -> int:
    return sum(feedback.points for feedback in _mark(questions, answers))


def _zeros_to_check(marked: list[Feedback], answers: Answers) -> list[str]:
    """Whatever scored nothing without being wrong."""
    zeros = []
    unasked = dict(answers)
    for number, feedback in enumerate(marked, 1):
        if not feedback.attempted:
            zeros.append(f"blank, so no credit: no answer to Q{number} was found")
        for remark in feedback.remarks:
            unasked.pop((number, remark.part.lower()), None)
            if remark.verdict is Verdict.UNREADABLE:
                zeros.append(f"unreadable, so no credit: Q{number} {remark.part}: {remark.message}")
    return zeros + [f"not marked: the paper has no Q{number} {part}" for number, part in unasked]

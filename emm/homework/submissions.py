"""Whose work each file is, which copy counts, its marking, and what needs a look."""

from collections import defaultdict
from typing import NamedTuple

from emm.exercises.feedback import Feedback, Verdict
from emm.homework.record import Assignment, Paper
from emm.homework.roster import same_id
from emm.homework.setting import Asked
from emm.homework.sites import Directory, Sender
from emm.homework.work import Answers, Work, agree
from emm.prose import listed

OWNER = "; its owner is "  # what follows this in a reason is for the instructor alone


class Problem(NamedTuple):
    """Something for the instructor to look at."""

    where: str
    id: str
    name: str
    reason: str


class Copy(NamedTuple):
    """One set of answers to a paper."""

    where: str
    answers: Answers
    doubts: list[str]
    sender: Sender = Sender("", [])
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

    def report(self, where: str, paper: Paper | None, reason: str) -> None:
        if paper:
            self.reported.add(paper.code)
            self.problems.append(Problem(where, paper.id, paper.name, reason))
        else:
            self.problems.append(Problem(where, "", "", reason))

    def senders_paper(self, sender: Sender | None) -> Paper | None:
        """The paper of whoever handed a file in, if that can be only one student."""
        codes = self.directory.find(sender) if sender else set()
        return self.papers[min(codes)] if len(codes) == 1 else None

    def add(self, where: str, work: Work, sender: Sender | None) -> None:
        """File a piece of work under its paper, unless somebody else handed it in."""
        sender = sender or Sender("", [])
        own, senders = self.directory.find(sender), self.senders_paper(sender)
        codes, doubts = (work.codes & own) or work.codes, list(work.doubts)
        if not codes and senders and work.answers:
            codes = {senders.code}
            doubts.append("check: it holds no paper code, so it was marked as the sender's paper")
        if len(codes) > 1:
            return self.report(where, senders, "unknown: it holds the codes of several papers")
        paper = self.papers.get(min(codes, default=""))
        if paper is None:
            return self.report(where, senders, "unknown: it holds no paper code of this assignment")
        canvas_ids = sender.told("canvas") if paper.canvas_id else []
        if (own and paper.code not in own) or canvas_ids not in ([], [same_id(paper.canvas_id)]):
            reason = f"not marked: this paper was set for another student{OWNER}"
            return self.report(where, senders, f"{reason}{paper.name} ({paper.id})")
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
        given = [answer for copy in copies for answer in copy.answers.items()]
        answers = dict(given)
        questions = self.assignment.questions_of(paper)
        disputed = {part[0] for part, answer in given if not agree(answer, answers[part])}
        if len(_accounts(copies)) > 1:  # one student's answers never fill another's gaps
            disputed |= {part[0] for copy in copies for part in answers.keys() - copy.answers}
        if disputed:
            numbers = ", ".join(f"Q{number}" for number in sorted(disputed))
            scores = [sum(f.points for f in _mark(questions, c.answers)[0]) for c in copies]
            reason = (
                f"duplicate: the copies differ on {numbers}, and would be right in "
                f"{listed([*map(str, scores)])} parts; remove all but the owner's, and mark again"
            )
            self.report(where, paper, reason)
            return None
        if len(copies) > 1:
            self.report(where, paper, "duplicate: the copies agree, so they were marked as one")
        if self._may_be_a_namesakes(copies):
            reason = "check: its sender could be a namesake, whose own paper was not handed in"
            self.report(where, paper, reason)
        feedback, doubts = _mark(questions, answers)
        for doubt in dict.fromkeys([d for copy in copies for d in copy.doubts] + doubts):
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
        counted = [c for c in likely if not any(_is_later(other, c) for other in likely)]
        for copy in handed:
            later = [other for other in counted if _is_later(other, copy)]
            if not copy.answers and not later:
                self.report(copy.where, paper, "empty: no answer is filled in; was it saved first?")
                for doubt in copy.doubts:
                    self.report(copy.where, paper, doubt)
            elif copy.answers and copy not in trusted:
                reason = "not marked: another copy is known to come from the paper's owner"
                self.report(copy.where, paper, reason)
            elif copy.answers and copy not in likely:
                reason = "not marked: its sender has another paper, so this one is a classmate's"
                self.report(copy.where, paper, reason)
            elif copy.answers and any(_is_another_file(other, copy) for other in later):
                reason = "not marked: a file with other answers was uploaded after this one"
                self.report(copy.where, paper, reason)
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


def _is_later(one: Copy, other: Copy) -> bool:
    """Whether a copy is known to be a later attempt by the same sender."""
    same_sender = one.sender.account == other.sender.account
    return same_sender and one.sender.attempt > other.sender.attempt > ()


def _is_another_file(one: Copy, other: Copy) -> bool:
    """Whether two copies may be rival files of one attempt, and not two attempts."""
    return one.sender.upload != other.sender.upload and one.answers != other.answers


def _mark(questions: list[Asked], answers: Answers) -> tuple[list[Feedback], list[str]]:
    """Feedback on each question, and a report of whatever scored nothing without being wrong."""
    left, marked, doubts = dict(answers), [], []
    for number, asked in enumerate(questions, 1):
        feedback = asked.mark({p: left.pop((number, p.lower()), None) for p in asked.answers})
        marked.append(feedback)
        if all(remark.verdict is Verdict.BLANK for remark in feedback.remarks):
            doubts.append(f"blank, so no credit: no answer to Q{number} was found")
        for remark in feedback.remarks:
            if remark.verdict is Verdict.UNREADABLE:
                doubts.append(
                    f"unreadable, so no credit: Q{number} {remark.part}: {remark.message}"
                )
    doubts += [f"not marked: the paper has no Q{number} {part}" for number, part in left]
    return marked, doubts

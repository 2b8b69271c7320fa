"""The instructor's record of an assignment. It holds the secret, so students never get it."""

import hmac
import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path

from emm.errors import TreeError, at
from emm.exercises.kinds import question
from emm.exercises.question import Question
from emm.files import read_text, write_file
from emm.homework.roster import Student, same_id

FILE, VERSION = "assignment.json", 1
CODE = re.compile(r"emm-paper-[0-9a-f]{12}")
RETRIES = 20  # to find a question that no classmate has


@cache
def _question(seed: str, kind: str, level: int) -> Question:
    return question(int(seed, 16), kind, level)


@dataclass
class Paper:
    """One student's homework."""

    id: str
    name: str
    email: str
    code: str  # printed in the notebook, so that it is recognised under any file name
    stem: str  # a safe file name
    seeds: list[str]  # hexadecimal: too long for some readers of JSON to keep as numbers


@dataclass
class Assignment:
    secret: str
    kinds: list[str]  # one for each question
    level: int
    papers: list[Paper] = field(default_factory=list)

    def questions(self, paper: Paper) -> list[Question]:
        return [_question(s, kind, self.level) for s, kind in zip(paper.seeds, self.kinds)]

    def enrol(self, students: Iterable[Student]) -> int:
        """Set a paper for each student who has none, and say how many. Others keep their seeds."""
        before = len(self.papers)
        by_id = {same_id(paper.id): paper for paper in self.papers}
        stems = {paper.stem.lower() for paper in self.papers}
        used = {q.tree for paper in self.papers for q in self.questions(paper)}
        for student in students:
            # A student who had no id went by their email, and may have been given one since.
            if paper := by_id.get(same_id(student.id)) or by_id.get(same_id(student.email)):
                paper.id = paper.id if same_id(paper.id) == same_id(student.id) else student.id
                paper.name, paper.email = student.name, student.email or paper.email
                continue
            seeds = []
            for number, kind in enumerate(self.kinds):
                for attempt in range(RETRIES):
                    seed = self._derive("seed", student.id, number, attempt)[:32]
                    if (tree := _question(seed, kind, self.level).tree) not in used:
                        break
                used.add(tree)
                seeds.append(seed)
            code = self._derive("code", student.id)[:12]
            stem = "homework-" + re.sub(r"[^A-Za-z0-9-]", "_", student.id)[:40]
            stem += f"-{code[:6]}" * (stem.lower() in stems)
            stems.add(stem.lower())
            self.papers.append(Paper(*student, f"emm-paper-{code}", stem, seeds))
        return len(self.papers) - before

    def _derive(self, *parts: object) -> str:
        return hmac.new(self.secret.encode(), json.dumps(parts).encode(), "sha256").hexdigest()

    def save(self, folder: Path) -> None:
        write_file(folder / FILE, json.dumps({"version": VERSION, **asdict(self)}, indent=1))

    @classmethod
    def load(cls, folder: Path) -> "Assignment":
        if not (folder / FILE).exists():
            raise TreeError(f"{folder}: there is no {FILE} here, so emm assign did not make it")
        with at(folder / FILE):
            text = read_text(folder / FILE)
            try:
                data = json.loads(text)
                version = data.pop("version")
                if version == VERSION:
                    return cls(**data | {"papers": [Paper(**paper) for paper in data["papers"]]})
            except (ValueError, KeyError, TypeError, AttributeError):
                raise TreeError("this record is damaged; restore it from a backup") from None
            raise TreeError(f"this record is in format {version}; use a newer release of emm")

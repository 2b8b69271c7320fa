"""The search engine, keeping a record of what it does for a step-through to replay."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from emm.algorithms.checked import Checked
from emm.algorithms.expectation import Interval
from emm.algorithms.pruning import Engine
from emm.game import Kind, State, Value


@dataclass
class Visit:
    """One search or probe of a node."""

    state: State
    window: Interval
    found: Interval
    is_probe: bool
    below: list["Visit"] = field(default_factory=list)  # the visits to its children, in order


class Tracer(Engine):
    """An engine that records each visit, both in order and below the visit that made it."""

    def __init__(self, game: Checked, prune: str, bounds: Interval) -> None:
        super().__init__(game, None, prune, bounds)
        self.visits: list[Visit] = []
        self.unfinished: list[Visit] = []

    def search(self, state: State, depth: float, alpha: Value, beta: Value) -> Interval:
        with self.recording(Visit(state, (alpha, beta), self.bounds, is_probe=False)) as visit:
            visit.found = super().search(state, depth, alpha, beta)
        return visit.found

    def probe(self, state: State, kind: Kind, depth: float, alpha: Value, beta: Value) -> Interval:
        with self.recording(Visit(state, (alpha, beta), self.bounds, is_probe=True)) as visit:
            visit.found = super().probe(state, kind, depth, alpha, beta)
        return visit.found

    @contextmanager
    def recording(self, visit: Visit) -> Iterator[Visit]:
        if self.unfinished:
            self.unfinished[-1].below.append(visit)
        self.visits.append(visit)
        self.unfinished.append(visit)
        yield visit
        self.unfinished.pop()

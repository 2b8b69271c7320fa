"""What editing a tree and sketching one share: choose a node, change it, and undo."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from emm.activities import draft_text
from emm.activities.activity import RESTORE, Control, Event, Work
from emm.activities.draft import DOTS, Draft, Path, Reading, from_json
from emm.errors import TreeError
from emm.figures.annotations import Annotations, Place
from emm.figures.trees import FIGURE_BUDGET
from emm.game import Kind
from emm.markup import NOTHING, code, paragraphs
from emm.prose import TITLES

BOXES = {"value": "Value of", "label": "Name of outcome", "probability": "Probability of"}
PLACEHOLDERS = {"value": "?", "label": "name", "probability": "prob."}


class Version(NamedTuple):
    """What Undo goes back to."""

    draft: Draft
    text: str
    selected: Path = ()
    refusal: str = ""  # why the text cannot be read; the draft is then that of an earlier text


class Editor(ABC):
    kinds: ClassVar[Mapping[str, str]] = {
        Kind.MAX: "MAX",
        Kind.MIN: "MIN",
        Kind.CHANCE: "Chance",
        Kind.LEAF: "Leaf",
    }
    variable: ClassVar[str]  # what the copied cell calls the tree

    def __init__(self, draft: Draft, key: str) -> None:
        self.start = Version(draft, draft_text.write(draft))
        self.now = self.start
        self.key = key
        self.history: list[Version] = []
        self.typing_in = ""  # a run of typing in one box is undone as one
        self.notice = NOTHING

    @abstractmethod
    def turned(self, node: Draft, kind: str) -> Draft:
        """`node`, made one of `kinds`."""

    @abstractmethod
    def new_child(self, parent: Draft) -> Draft:
        """What Add branch adds."""

    def handle(self, event: Event) -> None:
        self.notice = NOTHING
        path = self.now.selected
        node = self.now.draft.at(path)
        match event.name.split():
            case ["node"]:
                self.go_to(self.now._replace(selected=_path(event.value)))
            case ["kind"] if event.value != _kind(node):
                self.edit(path, self.turned(node, event.value))
            case ["add"]:
                self.edit(path, node._replace(children=(*node.children, self.new_child(node))))
            case ["remove"]:
                self.remove(path)
            case [box, address] if box in BOXES:
                path = _path(address)
                typed = self.now.draft.at(path)._replace(**{box: event.value})  # type: ignore[arg-type]
                self.edit(path, typed, box=event.name)
            case ["undo"]:
                self.go_to(self.history.pop())
            case ["reset"]:
                self.change(self.start)
            case ["copy"]:
                self.notice = paragraphs("Paste this into a cell to keep it.") + code(self.cell)
            case [name] if name == RESTORE:
                self.restore(**json.loads(event.value))

    def remove(self, path: Path) -> None:
        """A node that loses its last child becomes a leaf."""
        parent_path, index = path[:-1], path[-1]
        parent = self.now.draft.at(parent_path)
        siblings = parent.children[:index] + parent.children[index + 1 :]
        if siblings:
            self.edit(parent_path, parent._replace(children=siblings))
        else:
            self.edit(parent_path, self.turned(parent, Kind.LEAF))

    def edit(self, path: Path, node: Draft, box: str = "") -> None:
        """Put `node` at `path`, select it, and bring the text into step."""
        old = self.now.draft.at(path)
        kept = set(node.comments())
        orphans = [comment for comment in old.comments() if comment not in kept]
        draft = self.now.draft.put(path, node._replace(below=(*node.below, *orphans)))
        if not box and len(Reading(draft).paths) > FIGURE_BUDGET:  # typing adds no node
            raise TreeError(f"a figure holds {FIGURE_BUDGET:,} nodes; remove some first")
        self.change(Version(draft, draft_text.write(draft), path), box)

    def change(self, version: Version, box: str = "") -> None:
        """Make a change that can be undone. `box` names the box that it was typed in, if any."""
        if not box or box != self.typing_in:
            self.history.append(self.now)
        self.now = version
        self.typing_in = box

    def go_to(self, version: Version) -> None:
        """Show a version, and add nothing to the history."""
        self.now = version
        self.typing_in = ""

    def restore(self, draft: list[object], text: str, refusal: str) -> None:
        kept = Version(from_json(draft), str(text), refusal=str(refusal))
        if kept != self.start:
            self.now = kept
            self.notice = paragraphs(f"Your {self.variable} is as you left it.")

    @property
    def work(self) -> Work:
        """Its data are the arguments of `restore`."""
        now = self.now
        return Work(self.key, {"draft": now.draft, "text": now.text, "refusal": now.refusal})

    @property
    def cell(self) -> str:
        """Python that rebuilds the tree."""
        text = self.now.text.rstrip().replace("\\", "\\\\").replace('"""', r"\"\"\"")
        return f'{self.variable} = emm.parse("""\n{text}\n""")'

    @property
    def unlocked(self) -> bool:
        """The figure cannot be changed while the text cannot be read."""
        return not self.now.refusal

    def toolbar(self, reading: Reading) -> list[Control]:
        selected = reading.number(self.now.selected)
        node = reading.drafts[selected]
        kinds = [
            Control(
                "button", "kind", label, kind, enabled=self.unlocked, primary=kind == _kind(node)
            )
            for kind, label in self.kinds.items()
        ]
        changed = self.now._replace(selected=()) != self.start
        return [
            Control("heading", "selected", f"Selected: {_described(reading, selected)}"),
            *kinds,
            Control("button", "add", "Add branch", enabled=self.unlocked and bool(node.children)),
            Control("button", "remove", "Remove", enabled=self.unlocked and selected > 0),
            Control("button", "undo", "Undo", enabled=bool(self.history)),
            Control("button", "reset", "Reset", enabled=changed),
            Control("button", "copy", "Copy as code", copies=self.cell),
        ]

    def hotspots(
        self, reading: Reading, fields: Mapping[Place, str], notes: Mapping[int, str]
    ) -> Iterator[Control]:
        """The nodes, which are one stop for Tab, next to the toolbar; then the boxes."""
        for node in reading.tree.walk():
            yield Control(
                "radio",
                "node",
                label=_described(reading, node),
                value=_address(reading.paths[node]),
                spot=("node", node),
                checked=reading.paths[node] == self.now.selected,
                enabled=self.unlocked,
                note=notes.get(node, ""),
            )
        for (box, node), text in fields.items():
            yield Control(
                "text",
                f"{box} {_address(reading.paths[node])}",
                label=f"{BOXES[box]} {reading.tree.name(node)}",
                value=text,
                spot=(box, node),
                enabled=self.unlocked,
                placeholder=PLACEHOLDERS[box],
            )


def with_boxes(fields: Mapping[Place, str]) -> Annotations:
    """What every editor's figure has: boxes to type in, and a name for each leaf."""
    probabilities = {node: text for (box, node), text in fields.items() if box == "probability"}
    return Annotations(name_leaves=True, probabilities=probabilities, fields=fields)


def _address(path: Path) -> str:
    """A path as text, as in 0.2.1. It starts with a 0 for the root, so it is never empty."""
    return ".".join(str(index) for index in (0, *path))


def _path(address: str) -> Path:
    _root, *indexes = address.split(".")
    return tuple(int(index) for index in indexes)


def _kind(node: Draft) -> str:
    return DOTS if node.value == DOTS else node.kind


def _described(reading: Reading, node: int) -> str:
    name, draft = reading.tree.name(node), reading.drafts[node]
    if draft.children:
        return f"{name}, a {TITLES[draft.kind]} node"
    if draft.value == DOTS:
        return f"{name}, left undrawn"
    return f"{name}, a leaf"

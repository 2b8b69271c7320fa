"""What editing a tree and sketching one share: choose a node, change it, and undo."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from emm.activities import draft_text
from emm.activities.activity import RESTORE, Control, Event, Work
from emm.activities.draft import DOTS, Draft, Path, Reading, from_json
from emm.errors import TreeError
from emm.figures.annotations import Place
from emm.figures.trees import FIGURE_BUDGET
from emm.game import Kind
from emm.markup import NOTHING, code, paragraphs
from emm.prose import TITLES

BOXES = {"value": "Value of", "label": "Name of outcome", "probability": "Probability of"}
HINTS = {"value": "?", "label": "name", "probability": "prob."}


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
        self.start = self.now = Version(draft, draft_text.write(draft))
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
        draft, path = self.now.draft, self.now.selected
        node, self.notice = draft.at(path), NOTHING
        match event.name.split():
            case ["node"]:
                self.now, self.typing_in = self.now._replace(selected=_path(event.value)), ""
            case ["kind"] if event.value != _kind(node):
                self.edit(path, self.turned(node, event.value))
            case ["add"]:
                self.edit(path, node._replace(children=(*node.children, self.new_child(node))))
            case ["remove"]:
                self.edit(path[:-1], self.without(draft.at(path[:-1]), path[-1]))
            case [box, place] if box in BOXES:
                typed = draft.at(_path(place))._replace(**{box: event.value})  # type: ignore[arg-type]
                self.edit(_path(place), typed, event.name)
            case ["undo"]:
                self.now, self.typing_in = self.history.pop(), ""
            case ["reset"]:
                self.change(self.start)
            case ["copy"]:
                self.notice = paragraphs("Paste this into a cell to keep it.") + code(self.cell)
            case [name] if name == RESTORE:
                self.restore(**json.loads(event.value))

    def without(self, parent: Draft, index: int) -> Draft:
        children = parent.children[:index] + parent.children[index + 1 :]
        return parent._replace(children=children) if children else self.turned(parent, Kind.LEAF)

    def edit(self, path: Path, node: Draft, box: str = "") -> None:
        """Put `node` at `path`, select it, and bring the text into step."""
        old = self.now.draft.at(path)
        kept = set(node.comments())
        orphans = [comment for comment in old.comments() if comment not in kept]
        draft = self.now.draft.put(path, node._replace(below=(*node.below, *orphans)))
        if not box and len(Reading(draft).paths) > FIGURE_BUDGET:
            raise TreeError(f"a figure holds {FIGURE_BUDGET:,} nodes; remove some first")
        self.change(Version(draft, draft_text.write(draft), path), box)

    def change(self, version: Version, box: str = "") -> None:
        if not box or box != self.typing_in:
            self.history.append(self.now)
        self.now, self.typing_in = version, box

    def restore(self, draft: list[object], text: str, refusal: str) -> None:
        kept = Version(from_json(draft), str(text), refusal=str(refusal))
        if kept != self.start:
            self.now = kept
            self.notice = paragraphs(f"Your {self.variable} is as you left it.")

    @property
    def work(self) -> Work:
        draft, text, _, refusal = self.now
        return Work(self.key, {"draft": draft, "text": text, "refusal": refusal})

    @property
    def cell(self) -> str:
        """Python that rebuilds the tree."""
        text = self.now.text.rstrip().replace("\\", "\\\\").replace('"""', r"\"\"\"")
        return f'{self.variable} = emm.parse("""\n{text}\n""")'

    def toolbar(self, reading: Reading) -> list[Control]:
        path, free = self.now.selected, not self.now.refusal
        node, name = self.now.draft.at(path), reading.tree.name(reading.paths.index(path))
        changed = self.now._replace(selected=()) != self.start
        return [
            Control("heading", "selected", f"Selected: {name}, {_described(node)}"),
            *(
                Control("button", "kind", label, kind, enabled=free, primary=kind == _kind(node))
                for kind, label in self.kinds.items()
            ),
            Control("button", "add", "Add branch", enabled=free and bool(node.children)),
            Control("button", "remove", "Remove", enabled=free and bool(path)),
            Control("button", "undo", "Undo", enabled=bool(self.history)),
            Control("button", "reset", "Reset", enabled=changed),
            Control("button", "copy", "Copy as code", copies=self.cell),
        ]

    def hotspots(
        self, reading: Reading, fields: Mapping[Place, str], notes: Mapping[int, str]
    ) -> Iterator[Control]:
        """The nodes, which are one stop for Tab, next to the toolbar; then the boxes."""
        tree, free = reading.tree, not self.now.refusal
        places = [".".join(map(str, (0, *path))) for path in reading.paths]
        for node in tree.walk():
            label = f"{tree.name(node)}, {_described(reading.drafts[node])}"
            chosen, note = reading.paths[node] == self.now.selected, notes.get(node, "")
            yield Control(
                "radio", "node", label, places[node], ("node", node), chosen, free, note=note
            )
        for (box, node), text in fields.items():
            name, label = f"{box} {places[node]}", f"{BOXES[box]} {tree.name(node)}"
            yield Control(
                "text", name, label, text, (box, node), enabled=free, placeholder=HINTS[box]
            )


def _path(place: str) -> Path:
    """A control's place starts with a 0 for the root."""
    return tuple(map(int, place.split(".")[1:]))


def _kind(node: Draft) -> str:
    return DOTS if node.value == DOTS else node.kind


def _described(node: Draft) -> str:
    if node.children:
        return f"a {TITLES[node.kind]} node"
    return "left undrawn" if node.value == DOTS else "a leaf"

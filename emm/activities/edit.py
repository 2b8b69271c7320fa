"""Changing a tree, in its figure or as text, and watching its values follow."""

from dataclasses import replace

from emm.activities import draft_text
from emm.activities.activity import Control, Event, Screen
from emm.activities.draft import Draft, Reading, from_tree
from emm.activities.editor import Editor, Version, with_boxes
from emm.algorithms.backing_up import back_up, best_moves
from emm.errors import TreeError
from emm.exact import show, spell
from emm.exercises.feedback import Remark, Verdict, ticks_and_crosses
from emm.explanations.working import working
from emm.figures.annotations import UNKNOWN, Badge, Place
from emm.figures.trees import annotated, check_drawable
from emm.game import Kind, Value
from emm.markup import Rich, paragraphs
from emm.prose import sentence
from emm.trees.tree import Tree

PROMPT = "Type in any box, or select a node and change it."
LOCKED = "The figure waits until the text can be read. Mend the text, or press Undo."


def explore(tree: Tree) -> "Explorer":
    """Change a tree's leaves, probabilities and nodes, or retype it, and see what becomes best.

    >>> emm.explore(emm.maximum(low=3, high=5))
    Type in any box, or select a node and change it.
    A game tree with 1 MAX node and 2 leaves. The root's value is 5.
    ...A is a MAX node: max(3, 5) = 5, so MAX plays high.
    """
    check_drawable(tree)
    return Explorer(from_tree(tree), f"explore {tree}")


class Explorer(Editor):
    variable = "tree"

    def handle(self, event: Event) -> None:
        super().handle(event)
        if event.name == "text":
            try:
                typed = Version(draft_text.read(event.value), event.value)
            except TreeError as error:
                typed = self.now._replace(text=event.value, refusal=str(error))
            self.change(typed, event.name)

    def turned(self, node: Draft, kind: str) -> Draft:
        """As far as can be, the node keeps its value."""
        if kind == Kind.LEAF:
            reading = Reading(node)
            value = _known_values(reading, _problems(reading)).get(0)
            text = "" if value is None else spell(value)
            return node._replace(kind=Kind.LEAF, value=text, children=())
        children = node.children or (Draft(value=node.value), Draft(value=node.value))
        share = f"1/{len(children)}" if kind == Kind.CHANCE else ""
        children = tuple(child._replace(probability=share) for child in children)
        return node._replace(kind=Kind(kind), value="", children=children)

    def new_child(self, parent: Draft) -> Draft:
        return Draft(value="0", probability="0" if parent.kind is Kind.CHANCE else "")

    def screen(self) -> Screen:
        reading = Reading(self.now.draft)
        tree = reading.tree
        selected = reading.number(self.now.selected)
        problems = _problems(reading)
        values = _known_values(reading, problems) if self.unlocked else {}
        fields = _fields(reading)
        notes = dict.fromkeys(tree.inner, UNKNOWN)
        best: set[int] = set()
        for node in tree.inner:
            if node in values:
                notes[node] = show(values[node])
                best.update(move.state for move in best_moves(tree, node, values))
        crosses: dict[Place, Badge] = {
            ("node" if tree.children(node) else "value", node): "wrong" for node in problems
        }
        annotations = replace(with_boxes(fields), notes=notes, bold=best, badges=crosses)
        text = Control("textarea", "text", "Whole tree", self.now.text)
        return Screen(
            settings=self.toolbar(reading),
            prompt=paragraphs(PROMPT),
            figure=annotated(tree, annotations),
            controls=[*self.hotspots(reading, fields, problems), text],
            reply=self.notice + self.reply(tree, selected, values, problems),
            in_view=("node", selected),
            work=self.work,
        )

    def reply(
        self, tree: Tree, selected: int, values: dict[int, Value], problems: dict[int, str]
    ) -> Rich:
        """What is broken or, if nothing is, the working from the selected node up to the root."""
        if self.now.refusal:
            unread = Remark("", Verdict.UNREADABLE, sentence(self.now.refusal))
            return ticks_and_crosses([unread]) + paragraphs(LOCKED)
        if problems:
            remarks = [Remark(tree.name(n), Verdict.WRONG, said) for n, said in problems.items()]
            return ticks_and_crosses(remarks)
        way_up = [node for node in [selected, *tree.ancestors(selected)] if tree.children(node)]
        if not way_up:
            return paragraphs(f"The value is {show(values[0])}.")
        return paragraphs(*[working(tree, node, values) for node in way_up])


def _fields(reading: Reading) -> dict[Place, str]:
    """The text in each box."""
    fields: dict[Place, str] = {}
    for node in reading.tree.walk():
        if reading.is_outcome(node):
            fields["probability", node] = reading.drafts[node].probability
        if not reading.tree.children(node):
            fields["value", node] = reading.drafts[node].value
    return fields


def _problems(reading: Reading) -> dict[int, str]:
    """A sketch may have a leaf with no number, but this tree may not."""
    tree = reading.tree
    empty = [leaf for leaf in tree.leaves if isinstance(tree.payoff(leaf), str)]
    problems = dict.fromkeys(empty, "this leaf needs a number") | reading.problems
    return {node: sentence(problems[node]) for node in sorted(problems)}


def _known_values(reading: Reading, broken: dict[int, str]) -> dict[int, Value]:
    """The value of each node that has nothing broken at it or below it."""
    tree = reading.tree
    values: dict[int, Value] = {}
    for node in reversed(tree.nodes):
        children = tree.children(node)
        if node in broken or any(child not in values for child in children):
            continue
        if children:
            below = [values[child] for child in children]
            values[node] = back_up(tree.kind(node), tree.branches(node), below)
        else:
            values[node] = tree.utility(node)
    return values

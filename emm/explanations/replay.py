"""Turning the search engine's own trace into the frames of a step-through."""

from dataclasses import replace

from emm.algorithms.backing_up import all_values, best_moves
from emm.algorithms.expectation import Interval
from emm.algorithms.search import trace
from emm.exact import show
from emm.explanations.alpha_beta_story import AlphaBetaStory
from emm.explanations.star_story import StarStory
from emm.explanations.story import Frame, Story
from emm.trees.tree import Tree

UNSEEN = "The search has seen none of them yet, so they are dim."
OWN_BOUNDS = "Those bounds are assumed: they were taken from the tree's own leaves."
WINDOWS = (
    "A node's window, from α to β, is the range in which its value could still affect "
    "the choice at the root."
)
ALPHA_BETA = (
    "Alpha-beta searches from left to right. Leaves that it has not seen are dim.",
    "α is the most that MAX is already sure of on the way to a node, and β the least that MIN "
    "is. They start at −∞ and ∞. Once α ≥ β, a node's other moves are skipped, so ties are cut.",
)


def replay(tree: Tree, prune: str, bounds: Interval | None) -> list[Frame]:
    """A frame for each thing that the engine does."""
    root = trace(tree, prune, bounds)[0]
    story: Story
    if prune == "alphabeta":
        story = AlphaBetaStory(tree, root.window)
        story.frame(None, ALPHA_BETA)
    else:
        story = StarStory(tree, root.window)
        low, high = map(show, root.window)
        source = OWN_BOUNDS if bounds is None else ""
        story.frame(None, [f"Every leaf is between {low} and {high}. {UNSEEN}", source, WINDOWS])
    news = story.tell(root)
    if news:  # the whole tree is one leaf
        story.frame(tree.start, [news])
    *earlier, last = story.frames
    return _with_room([*earlier, _with_best_move(tree, last)])


def _with_best_move(tree: Tree, frame: Frame) -> Frame:
    moves = best_moves(tree, tree.start, all_values(tree))
    if not moves:
        return frame
    played = f"{tree.kind(tree.start).name} plays {moves[0].label}."
    return Frame([*frame.lines, played], replace(frame.annotations, bold=[moves[0].state]))


def _with_room(frames: list[Frame]) -> list[Frame]:
    """Let each frame leave room for the notes of all, so that the figure keeps still."""
    notes: set[str] = set()
    windows: set[str] = set()
    for frame in frames:
        notes.update(frame.annotations.notes.values())
        windows.update(frame.annotations.windows.values())
    return [
        Frame(lines, replace(annotations, room=notes, window_room=windows))
        for lines, annotations in frames
    ]

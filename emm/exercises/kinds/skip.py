"""Which leaves can be skipped?"""

from emm.algorithms.search import trace
from emm.exact import show
from emm.exercises.feedback import Feedback
from emm.exercises.judging import judge_skipped
from emm.exercises.kinds.random_trees import grow, leaves, players
from emm.exercises.parts import Part, Type
from emm.exercises.question import Answers, Question
from emm.explanations.replay import replay
from emm.figures.annotations import Annotations, Place
from emm.game import Kind
from emm.seeded import Seeded

TITLE = "leaves to skip"
PART = "skipped"
HINTS = (
    "The first move has to be searched in full. Its value is the one to beat.",
    "After each leaf, suppose that all the unseen leaves favour the player at the root. "
    "Could this move still do better?",
)


def make(luck: Seeded, level: int) -> Question:
    first, second = players(luck, level)
    two, three, reply = leaves(Kind.CHANCE, 2), leaves(Kind.CHANCE, 3), leaves(second, 2)
    replies = (Kind.CHANCE, reply, reply)
    moves = [(two, three, three), (two, replies), (two, replies, (Kind.CHANCE, reply, None, reply))]
    bounds = (0 if level == 1 else -15, 25)
    skipped: list[str] = []
    while not skipped:
        tree = grow(luck, (first, *moves[level - 1]), level)
        seen = {event.state for event in trace(tree, "star1", bounds)}
        skipped = [tree.name(leaf) for leaf in tree.leaves if leaf not in seen]
    options: dict[str, Place] = {tree.name(leaf): ("node", leaf) for leaf in tree.leaves}
    part = Part(PART, Type.LEAVES, "Skip", ", ".join(skipped), options=options)

    def judge(answers: Answers) -> Feedback:
        return Feedback([judge_skipped(part, answers[PART], "Star1")], {PART: HINTS})

    return Question(
        f"Every leaf is known to be between {show(bounds[0])} and {bounds[1]}. Search from left to "
        "right with Star1. Ties are cut: give up a move as soon as it cannot be strictly better "
        "than an earlier one. Which leaves are never looked at?",
        tree,
        Annotations(name_leaves=True),
        [part],
        [frame.sentence for frame in replay(tree, "star1", bounds)[1:]],
        judge,
    )

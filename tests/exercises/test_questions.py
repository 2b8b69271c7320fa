from fractions import Fraction
from hashlib import sha256

import pytest

import emm
from emm.exercises.kinds import KINDS

EVERY = [(kind, level) for kind in KINDS for level in (1, 2, 3)]
PINNED = {
    "skip": "133640686a6e",
    "alpha-beta": "114ed493b27a",
    "pruning": "d8e2f3ed9444",
    "values": "3dd45c9559cd",
    "missing-probability": "9438634c84d1",
    "broken-node": "c29f767970b7",
    "range": "443c66d5347d",
    "break-even-leaf": "0a14bb966fb6",
    "break-even-probability": "b18c98bdf75a",
}


def fingerprint(kind):
    made = [emm.question(seed, kind, level) for seed in range(10) for level in (1, 2, 3)]
    facts = [
        (str(q.tree), [*map(str, q.answers.values())], q.annotations.probabilities) for q in made
    ]
    return sha256(repr(facts).encode()).hexdigest()[:12]


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_the_same_question_for_ever(kind):
    assert fingerprint(kind) == PINNED[kind]


@pytest.mark.parametrize(("kind", "level"), EVERY)
def test_questions_mark_their_own_answers(kind, level):
    for seed in range(5):
        q = emm.question(seed, kind, level)
        assert q.mark(q.answers).score == 1 and q.solution
        assert all(part.isalnum() for part in q.answers)
        assert q.mark(dict.fromkeys(q.answers, "987")).score < 1
        assert q.mark({}).score == 0 and q.mark({}).hint
        assert all(len(hints) == 2 for part, hints in q.mark({}).hints.items() if part != "move")
        moves = [emm.expectiminimax(q.tree, child) for child in q.tree.children(0)]
        assert moves.count(emm.expectiminimax(q.tree)) == 1
        assert "Its value is" not in repr(q)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_no_mistake_gets_a_node_right(level):
    for seed in range(25):
        tree = emm.question(seed, level=level).tree
        for node in tree.inner:
            right = emm.expectiminimax(tree, node)
            vs = [emm.expectiminimax(tree, child) for child in tree.children(node)]
            assert right.denominator <= 2 and len(set(vs)) == len(vs)
            if tree.kind(node) == "chance":
                assert right not in [*vs, 0, sum(vs), sum(vs) / len(vs)] and 0 not in vs


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("seed", range(5))
def test_answers_against_the_reference(seed, level):
    def values(tree):
        return [emm.expectiminimax(tree, child) for child in tree.children(0)]

    q = emm.question(seed, "break-even-leaf", level)
    assert len(set(values(q.tree.edit({"B1": q.answers["B1"]})))) == 1

    q = emm.question(seed, "break-even-probability", level)
    last = q.tree.name(q.tree.children(1)[-1])
    assert len(set(values(q.tree.edit({}, {"B1": q.answers["probability"], last: "rest"})))) == 1

    q = emm.question(seed, "range", level)
    span = range(1, 22) if level == 1 else range(-10, 21)
    seen = [
        values(q.tree.edit({q.tree.name(n): x for n in q.annotations.payoffs}))[0] for x in span
    ]
    assert (min(seen), max(seen)) == (q.answers["lowest"], q.answers["highest"])

    q = emm.question(seed, "broken-node", level)
    shown = {
        q.tree.name(n): sum(
            Fraction(q.annotations.probability(q.tree, c)) for c in q.tree.children(n)
        )
        for n in q.tree.children(0)
    }
    assert {n: s for n, s in shown.items() if s != 1} == {q.answers["node"]: q.answers["sum"]}


def test_a_wrong_probability_is_followed_through():
    q = emm.question(0, "missing-probability")
    (hidden,) = q.annotations.probabilities
    half = Fraction(1, 2)
    own = sum((half if c == hidden else p) * q.tree.utility(c) for _, c, p in q.tree.branches(1))
    feedback = q.mark({"probability": "1/2", "B": own})
    assert feedback.score == 0.5 and feedback.mistakes == ["unweighted"]


def test_a_break_even_mistake_is_named():
    q = emm.question(0, "break-even-leaf")
    other, target = (q.tree.utility(q.tree.find(name)) for name in ("B2", "A2"))
    assert "unweighted" in q.mark(2 * target - other).mistakes


@pytest.mark.parametrize("arguments", [(-1,), ("1",), (1, "riddle"), (1, "values", 4)])
def test_bad_arguments(arguments):
    with pytest.raises(emm.TreeError):
        emm.question(*arguments)

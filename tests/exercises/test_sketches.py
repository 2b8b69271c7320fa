import pytest
from samples import LECTURE

import emm
from emm.exercises.feedback import Verdict
from emm.exercises.sketches.comparing import faults
from emm.exercises.sketches.typed import read_sketch
from emm.trees.text import one_line

GAME = emm.games.TwoCoins()
TOSS = "chance(1/4: ?, 1/4: ?, 1/2: ?)"


@pytest.mark.parametrize(
    "text",
    [
        str(emm.expand(GAME)),
        "max(..., chance(TT 1/4: ..., HH 25%: ..., HT or TH 1/2: min(?, ?)))",
        "max(chance(1/2: min(1, 2), 1/4: min(...), 1/4: ...), chance(...))",
        f"max(chance(1/4: min({TOSS}, ...), 1/2: ..., 1/4: ...), ...)",
    ],
)
def test_right_sketches(text):
    assert emm.check_sketch(text, GAME).score == 1


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("max(uniform(min(?, ?), ..., ...), ...)", "unweighted"),
        ("max(chance(0.33: min(?, ?), 0.33: ..., 0.33: ...), ...)", "unweighted"),
        ("max(uniform(HH: min(?, ?), HT: ..., TH: ..., TT: ...), ...)", "unmerged-outcomes"),
        ("max(min(?, ?), min(?, ?))", "missing-chance"),
        ("max(chance(1/4: max(?, ?), 1/2: ..., 1/4: ...), ...)", "wrong-player"),
        ("max(chance(1/4: min(?, ?, ?), 1/2: ..., 1/4: ...), ...)", "wrong-move-count"),
        ("max(chance(1/4: min(?, ?), 1/2: ..., 1/4: ...))", "wrong-move-count"),
        ("max(chance(HH 1/2: min(?, ?), HT 1/4: ..., TT 1/4: ...), ...)", "wrong-probability"),
        ("max(chance(two heads 1/2: min(?, ?), 1/4: ..., 1/4: ...), ...)", "wrong-probability"),
        ("max(uniform(min(?, ?), min(?, ?)), ...)", "dropped-outcome"),
        (TOSS, "extra-chance"),
        (f"max({TOSS}, ...)", "unfinished"),
        ("max(chance(1/4: min(?, ?), ...), ...)", "unfinished"),
        ("max(..., ...)", "unfinished"),
    ],
)
def test_wrong_sketches(text, name):
    feedback = emm.check_sketch(text, GAME)
    assert (feedback.score, feedback.mistakes) == (0, [name])


def test_blank_and_unreadable_sketches():
    assert "Not attempted" in str(emm.check_sketch("\n # here\n", GAME))
    assert "line 1" in str(emm.check_sketch("max(", GAME))


def test_any_game_can_be_sketched():
    assert emm.check_sketch("max(chance(2/3: ?, 1/6: ?, 1/6: ?), ...)", LECTURE).score == 1


def tosses(*outcomes):
    return "max\n  chance\n" + "".join(f"    {o}: min(?, ?)\n" for o in outcomes) + "  ...\n"


NAMES = [
    names.split(";")
    for names in [
        "2H;1H1T;2T", "2H;1H;0H", "0T;1T;2T", "2 heads;1 head;0 heads", "2;1;0", "H/H;H/T;T/T",
        "no tails;one of each;no heads", "HH;HT or TH;TT", "H-H;T-H;T-T", "hh;HT/TH;tt",
        "both heads;different;both tails", "Heads, Heads;Heads, Tails;Tails, Tails",
        "(H,H);(H,T);(T,T)", "two heads;a head and a tail;two tails", "2H0T;1H 1T;0H2T",
        "HH (two heads);HT (one of each);TT (two tails)", "{H,H};{H,T};{T,T}", "HH;other;TT",
        '"2 x H";"one head, one tail";"2 x T"', "H + H;exactly one head;T + T",
    ]
]  # fmt: skip


@pytest.mark.parametrize(("hh", "ht", "tt"), NAMES)
def test_the_usual_names_of_the_tosses_are_known(hh, ht, tt):
    assert emm.check_sketch(tosses(f"{hh} 1/4", f"{ht} 1/2", f"{tt} 1/4"), GAME).score == 1


@pytest.mark.parametrize(("hh", "ht", "tt"), NAMES)
def test_the_half_must_go_to_one_of_each(hh, ht, tt):
    feedback = emm.check_sketch(tosses(f"{hh} 1/2", f"{ht} 1/4", f"{tt} 1/4"), GAME)
    assert feedback.mistakes == ["wrong-probability"]


@pytest.mark.parametrize("label", ["banana", "not HT", "at least one head", "HH or TT", "heads"])
def test_a_label_that_is_not_understood_gets_no_mark(label):
    (remark,) = emm.check_sketch(tosses("HH 1/4", f"{label} 1/2", "TT 1/4"), GAME).remarks
    assert remark.verdict is Verdict.UNREADABLE
    assert "not understood. The known names there are HH, HT and TT" in remark.message


@pytest.mark.parametrize("twin", ["TH", "2 heads", "HH"])
def test_two_labels_for_one_outcome_are_wrong(twin):
    feedback = emm.check_sketch(tosses("HH 1/4", "HT 1/2", f"{twin} 1/4"), GAME)
    assert feedback.mistakes == ["unmerged-outcomes"]


FORMS = [
    "P L: min(?, ?)", "L (P): min(?, ?)", "L P min(?, ?)", "L, p=P: MIN node (?, ?)",
    "L: P -> min(?, ?)", "L [P] → Min: ?, ?", "P: L: min ? ?", "P(L) = P: min(1, 2)",
    "L - P - min(left, right)", "--L (P)--> MIN(?, ?)", "P: L = min(?, ?)", "- L = P: min[?, ?]",
    "L P\n      MIN's turn\n        move 1\n        move 2", "L (prob P):\n      min(?, ?)",
    "MIN (L, P)\n      a: ?\n      b: ?", "L with probability P: min(?, ?)  # MIN replies",
]  # fmt: skip


def typed(form, probabilities):
    form = form.replace("P(", "p(")
    lines = [
        form.replace("L", t).replace("P", p) for t, p in zip(["HH", "HT", "TT"], probabilities)
    ]
    outcomes = "".join(f"      {line}\n".replace("\n      ", "\n        ") for line in lines)
    return f"MAX node\n  move 1\n    Chance (toss the coins)\n{outcomes}  move 2: same as above"


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("right", [("1/4", "1/2", "1/4"), ("25%", "0.5", "¼")])
def test_natural_ways_to_type_a_right_sketch(form, right):
    assert emm.check_sketch(typed(form, right), GAME).score == 1


@pytest.mark.parametrize("form", FORMS)
def test_no_way_of_typing_hides_a_wrong_probability(form):
    feedback = emm.check_sketch(typed(form, ("1/2", "1/4", "1/4")), GAME)
    assert feedback.mistakes == ["wrong-probability"]


@pytest.mark.parametrize("moves", ["?, ?", "? ?", "3, 4,", "left, right", "a: ?, b: ?"])
def test_moves_may_share_a_line(moves):
    text = f"max\n chance\n  HH 1/4: min\n   {moves}\n  HT 1/4 + 1/4 = 1/2\n  TT 1/4\n ..."
    assert emm.check_sketch(text, GAME).score == 1


@pytest.mark.parametrize("outcome", ["HT 1/2: mx", "HT 1/2: mni(?, ?)", "HT 2 x 1/4: ..."])
def test_what_cannot_be_read_is_not_taken_for_dots(outcome):
    text = f"max\n chance\n  HH 1/4: min(?, ?)\n  {outcome}\n  TT 1/4: ...\n ..."
    assert emm.check_sketch(text, GAME).remarks[0].verdict is Verdict.UNREADABLE


@pytest.mark.parametrize("write", [str, one_line])
@pytest.mark.parametrize(
    "tree",
    [
        LECTURE,
        emm.parse('max(take a chance: ?, bet max: ..., "a, (b)": X = min(1/2, -3), max: 4)'),
        emm.parse("max(take a chance: ?, take 2: chance(1 1/6: 0.5, 2 5/6: Y = -1))"),
        *(emm.question(seed, level=3).tree for seed in range(5)),
    ],
)
def test_the_notation_is_read_as_parse_reads_it(tree, write):
    assert read_sketch(write(tree)) == tree


def test_a_refusal_gives_the_line_as_it_was_typed():
    text = "max\n  move 1\n\n    chance\n      HH 1/4\n        a\n        b\n"
    assert "line 5" in str(emm.check_sketch(text, GAME))


class Die:
    """MAX rolls or stops. Its kinds are plain words."""

    start = "start"
    aliases = {"miss": "blank"}

    def kind(self, state):
        return {"start": "max", "roll": "chance"}.get(state, "leaf")

    def branches(self, state):
        if state == "start":
            return [emm.Branch("roll", "roll"), emm.Branch("stop", "end")]
        return [emm.Branch("6", "end", 1 / 6), emm.Branch("miss", "end", 5 / 6)]

    def utility(self, state):
        return 0


@pytest.mark.parametrize(
    ("outcomes", "verdict"),
    [
        ("roll a six 1/6: ?, a blank 5/6: ?", Verdict.RIGHT),
        ("six 1/6: ?, other 5/6: ?", Verdict.RIGHT),
        ("5/6: ?, 1/6: ?", Verdict.RIGHT),
        ("six 5/6: ?, blank 1/6: ?", Verdict.WRONG),
        ("not 6 1/6: ?, miss 5/6: ?", Verdict.UNREADABLE),
    ],
)
def test_labels_in_a_students_own_game(outcomes, verdict):
    assert emm.check_sketch(f"max(?, chance({outcomes}))", Die()).remarks[0].verdict is verdict


@pytest.mark.parametrize("name", ["TwoCoins", "Pig", "Race", "Duel", "FaceUp", "Life"])
def test_the_top_of_a_game_is_a_right_sketch_of_it(name):
    game = getattr(emm.games, name)()
    tree = emm.expand(game, depth=1)
    assert emm.check_sketch(str(tree), game, depth=1).score == 1


def test_each_fault_comes_with_its_node():
    sketch = emm.parse("max(chance(HH 1/4: max(?, ?), HT 1/2: min(?), TT 1/4: ...), min(?, ?))")
    found = {sketch.name(fault.node): fault.name for fault in faults(sketch, GAME)}
    assert found == {"D": "wrong-player", "E": "wrong-move-count", "C": "missing-chance"}

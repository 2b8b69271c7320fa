from hashlib import sha256
from pathlib import Path

import pytest
from samples import LECTURE, ROOT

import emm
from emm.cli import main
from emm.exercises.kinds import KINDS
from emm.homework.plan import read_plan
from emm.homework.record import Assignment
from emm.homework.setting import Setting, make

EXAMPLE = ROOT / "examples/three-questions.toml"
DEEP = "max(a: chance(1/4: min(8, 12), 3/4: 4), b: chance(1/2: min(7, 9), 1/2: min(5, 6)))"
GAMBLE = "max(safe: 5, risky: chance(1/4: 40, 3/4: -4))"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_text("id,name\n1,One\n2,Two\n3,Three\n")


def plan(text):
    Path("hw.toml").write_text(text, "utf-8")
    return read_plan(Path("hw.toml"))


def assigned(*options):
    assert main(["assign", "roster.csv", "-o", "week", *map(str, options)]) == 0
    return Assignment.load(Path("week"))


def versions(count, tree=GAMBLE, **fields):
    return [make(Setting(tree=tree, vary=True, **fields), f"{seed:x}") for seed in range(count)]


def test_the_example_sets_the_lectures_three_questions():
    kinds = [setting.kind for setting in assigned("--from", EXAMPLE).questions]
    assert kinds[:3] == ["written", "written", "sketch"]


def test_the_options_are_shorthand_for_a_file():
    long = plan('[[question]]\nkind = "range"\nlevel = 1\n' * 2)
    assert assigned("--kinds", "range", "--level", 1, "--questions", 2).questions == long.questions


def test_a_late_student_is_added_without_the_file():
    first = assigned("--from", EXAMPLE)
    Path("roster.csv").write_text("id,name\n4,Four\n")
    assert assigned().papers[:3] == first.papers


def test_a_file_with_other_questions_is_refused_for_the_same_folder(capsys):
    assigned()
    assert main(["assign", "roster.csv", "-o", "week", "--from", str(EXAMPLE)]) == 2
    assert "already set" in capsys.readouterr().err


def test_a_tree_file_is_found_beside_the_homework_file_and_copied_into_the_record():
    emm.write(LECTURE, "mine/lecture.csv")
    Path("mine/hw.toml").write_text('[[question]]\nfile = "lecture.csv"')
    assigned("--from", "mine/hw.toml")
    Path("mine/lecture.csv").unlink()
    stored = Assignment.load(Path("week"))
    assert stored.questions_of(stored.papers[2])[0].tree == LECTURE


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ('kind = "valeus"', "did you mean values"),
        ("pionts = 3", "did you mean points"),
        ('points = "3"', "as in points = 4"),
        ("points = 0", "above 0"),
        ("points = nan", "above 0"),
        ("level = 4", "1, 2 or 3"),
        ("kind = “values”", "straight quotes"),
        ('at = "B1"', "at is for a question on your own tree"),
        ('kind = "written"', "needs its words"),
        ('prompt = "Why?"', 'add kind = "written"'),
        ('kind = "sketch"', "needs game"),
        ('kind = "sketch"\ngame = "Chess"', "choose from"),
        ('tree = "max(1, chance(1/2: 0, 1/3: 9))"', "sum to 5/6"),
        ('file = "absent.csv"', "no such file"),
        (f'tree = "{GAMBLE}"\nfile = "x.csv"', "keep one"),
        (f'tree = "{GAMBLE}"\nlevel = 2', "level is for a generated question"),
        (f'tree = "{GAMBLE}"\nkind = "range"\nbounds = [1]', "two numbers"),
        (f'tree = "{GAMBLE}"\nkind = "break-even-leaf"\nat = "B"', "not a leaf"),
        ('tree = "max(1, 1)"\nkind = "pruning"\nbounds = [1, 1]\nvary = true', "leave vary out"),
    ],
)
def test_a_mistake_is_refused_with_its_question_before_anything_is_written(question, cause, capsys):
    Path("hw.toml").write_text(f"[[question]]\n\n[[question]]\n{question}\n", "utf-8")
    assert main(["assign", "roster.csv", "-o", "week", "--from", "hw.toml"]) == 2
    said = capsys.readouterr().err
    assert "hw.toml: question 2: " in said
    assert cause in said
    assert not Path("week").exists()


@pytest.mark.parametrize("text", ["", "[question]", "question = 3", "[[questions]]", "title = 7"])
def test_a_file_with_no_questions_is_refused(text):
    with pytest.raises(emm.TreeError):
        plan(text)


def test_a_prompt_with_numbers_beside_vary_is_warned_of():
    with pytest.warns(UserWarning, match="prompt does not"):
        plan(f'[[question]]\ntree = "{GAMBLE}"\nvary = true\nprompt = "You may win 40."')


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_varies_in_its_leaves_alone_and_keeps_one_best_move(kind):
    def bare(tree):
        return tree.edit({tree.name(leaf): 0 for leaf in tree.leaves})

    asked = versions(12, DEEP, kind=kind)
    assert len({one.tree for one in asked}) == 12
    for tree in (one.tree for one in asked):
        assert bare(tree) == bare(emm.parse(DEEP))
        assert emm.expectiminimax(tree, 1) != emm.expectiminimax(tree, 2)
        assert all(emm.expectiminimax(tree, node).denominator <= 2 for node in tree.nodes)


def test_a_loss_stays_a_loss_and_round_numbers_stay_round():
    for asked in versions(30, "max(500, chance(1/2: 2000, 1/2: -400))", kind="values"):
        sure, win, loss = map(asked.tree.utility, asked.tree.leaves)
        assert loss < 0 <= min(sure, win)
        assert {sure % 100, win % 100, loss % 100} == {0}


def test_a_seed_gives_the_same_numbers_for_ever():
    made = versions(20, kind="break-even-leaf") + versions(20, DEEP, kind="values")
    assert sha256(str([str(one.tree) for one in made]).encode()).hexdigest()[:12] == "0abc9a0c21dd"

import pytest
from samples import LABELS, LECTURE, random_tree

import emm
from emm import TreeError
from emm.trees.text import one_line

CLEAN = "max(a: -5, b: chance(1/4: 4.5, x 3/4: min(-1, 2)))"


@pytest.mark.parametrize(
    "text",
    [
        "MAX:\n\ta: −5  # safe\n\n\tb: Chance\n\t\t25 %: 4,5\n\t\tx REST: Min(-1, 2)\n",
        "* max\n  * a: -5\n  * b: chance\n    * ¼: 4½\n    * x ¾: min\n      - -1\n      - 2",
        f"```text\n{CLEAN}\n```\n",
        "max\n- a: -5\n- b: chance\n  • 0,25: 4.5\n  • x 0,75: min (-1,2,)",
        "max\n├─ a: -5\n└─ b: chance\n   ├─ 1/4: 4.5\n   └─ x 3/4: min\n      ├─ -1\n      └─ 2",
        "max\n|-- a: -5\n`-- b: chance\n    |-- 1/4: 4.5\n    `-- x 3/4: min(-1, 2)",
        "max(\n  'a': -5,\n  “b”: chance(1 / 4: 4.5\n  \"x\" $\\frac{3}{4}$: min(-1, 2)\n),\n)",
        "\ufeff  max\r\xa0\xa0\xa0\xa0a : -5\r    b: chance(.25: 9/2, x .75: min(-1, 2))\r",
    ],
)
def test_spellings_of_one_tree(text):
    assert emm.parse(text) == emm.parse(CLEAN)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(tmp_path, encoding):
    (path := tmp_path / "t.tree").write_bytes("max\r\n  café: –2½\r\n".encode(encoding))
    assert emm.read(path) == emm.maximum(café=-2.5)


def test_a_die_face_before_a_probability_is_a_label():
    assert emm.parse("chance(1 1/6: 0, 2 to 6 5/6: 1)").label(1) == "1"


def test_sketches():
    tree = emm.parse("max(chance(HH 1/4: min(?, ?), ...), …)")
    assert tree.is_sketch and one_line(tree) == "max(chance(HH 1/4: min(?, ?), 3/4: ...), ...)"


@pytest.mark.parametrize("seed", range(60))
def test_round_trip(seed):
    tree = random_tree(seed, labels=LABELS)
    assert emm.parse(str(tree)) == emm.parse(one_line(tree)) == tree


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "empty"),
        ("max\n  1\n  chance\n    1/2: 1\n    1/4: 2", "line 3: .*3/4.*1/4 short"),
        ("max\n  mni\n    1", "line 2: 'mni'.*did you mean 'min'"),
        ("max\n    1\n  2", "line 3: this indentation"),
        ("max\n  1\n    2", "line 2: a leaf cannot have children"),
        ("max(1)\nmin(2)", "line 2: .*second root"),
        ("max(1, min(2, 3)", "line 1: .*never closed"),
        ("max(1))", "closes nothing"),
        ("max(min(1) min(2))", "comma"),
        ("max(1,,2)", "missing"),
        ("max(1,000, 2)", "ambiguous"),
        ("max\n  1,000", "line 2: .*ambiguous"),
        ('max("a: 1)', "quotation"),
        ("max(1/2: 1, 1/2: 2)", "players choose"),
        ("uniform(1/4: 1, 3/4: 2)", "its own probabilities"),
        ("chance(1, 2)", "uniform"),
        ("chance\n  1/2: 1\n  1/0: 2", "line 3: '1/0'"),
        ("max\n  a:", "line 2: a node is missing"),
        ("max(x = 1, x = 2)", "repeated"),
        ("min", "no children"),
        pytest.param("max(" * 201 + "1" + ")" * 201, "deep", id="deep"),
        pytest.param("max(" + "1," * 1_000_001 + ")", "1,000,000 nodes", id="large"),
    ],
)
def test_refusals_name_the_place_and_cause(text, message):
    with pytest.raises(TreeError, match=message):
        emm.parse(text)


def test_files_that_hold_no_tree(tmp_path):
    (tmp_path / "x.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    for name, cause in ("none.tree", "no such file"), ("", "folder"), ("x.png", "binary"):
        with pytest.raises(TreeError, match=f"{name}: .*{cause}"):
            emm.read(tmp_path / name)


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    (path := tmp_path / "t.tree").write_text("5")

    def full(self, data):
        self.touch()
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(type(path), "write_bytes", full)
    with pytest.raises(TreeError, match="No space"):
        emm.write(LECTURE, path)
    assert path.read_text() == "5" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("third", ["33 1/3%", "33⅓ %"])
def test_a_mixed_percentage_is_one_probability(third):
    assert emm.parse(f"chance({third}: 3, rest: 6)") == emm.parse("chance(1/3: 3, 2/3: 6)")

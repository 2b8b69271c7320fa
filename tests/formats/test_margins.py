import pytest

import emm

OUTLINES = {
    "stars": "* max\n  * a: -5\n  * b: chance\n    * ¼: 4½\n    * x ¾: min\n      - -1\n      - 2",
    "bullets": "max\n- a: -5\n- b: chance\n  • 0,25: 4.5\n  • x 0,75: min (-1,2,)",
    "drawn": "max\n├─ a: -5\n└─ b: chance\n   ├─ 1/4: 4.5\n   └─ x 3/4: min\n"
    "      ├─ -1\n      └─ 2",
    "drawn in ASCII": "max\n|-- a: -5\n`-- b: chance\n    |-- 1/4: 4.5\n    `-- x 3/4: min(-1, 2)",
}


@pytest.mark.parametrize("case", OUTLINES)
def test_bullets_and_drawn_lines_count_as_indentation(case):
    clean = "max(a: -5, b: chance(1/4: 4.5, x 3/4: min(-1, 2)))"
    assert emm.parse(OUTLINES[case]) == emm.parse(clean)


@pytest.mark.parametrize(
    ("text", "value", "reading"),
    [
        ("max\n  - 5\n  - 3", 5, "bullet"),
        ("- max\n  - - 5\n  - - 3", 5, "bullet"),
        ("max\n  — 5\n  — 3", -3, "minus"),
    ],
)
def test_a_dash_before_a_number_is_read_with_a_warning(text, value, reading):
    with pytest.warns(UserWarning, match=f"line 2: .*{reading}"):
        tree = emm.parse(text)
    assert emm.expectiminimax(tree) == value

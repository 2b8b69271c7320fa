import pytest

import emm
from emm import TreeError


def test_values_may_be_in_a_second_dict():
    text = "tree = {'A': ['B', 'C'], 'B': ['D', 'E'], 'D': []}\nv = {'C': 1, 'D': 0, 'E': 5}"
    assert emm.parse(text) == emm.parse("max(min(0, 5), 1)")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{'A': ['B', 'C'], 'B': 1}", "'C' has neither"),
        ("{'A': ['B'], 'B': ['A']}", "cycle"),
        ("{'A': ['B', 'C'], 'B': ['D'], 'C': ['D'], 'D': 1}", "two parents"),
        ("{'A': ['B', 1], 'B': 2, 'C': ['D'], 'D': ['C']}", "'C' is cut off"),
        ("{'A': ['B', 1], 'B': 2, 'Z': 3}", "one root"),
        ("{0: [1, 2], 1: [3, 5], 2: [2, 9]}", "ambiguous"),
        ("t = {'A': ['B'], 'B': [1, 2]}\nk = {'A': 'min', 'B': 'max'}", "twice"),
    ],
)
def test_names_that_form_no_tree_are_refused(text, message):
    with pytest.raises(TreeError, match=message):
        emm.parse(text)

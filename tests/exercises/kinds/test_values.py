from samples import LECTURE

import emm


def test_the_nodes_are_asked_for_from_the_bottom_up_and_then_the_move():
    assert list(emm.ask(LECTURE).answers.items()) == [
        ("B", 8.5),
        ("C", 12),
        ("A", 12),
        ("move", "right"),
    ]


def test_no_move_is_asked_for_at_a_chance_root():
    assert list(emm.ask(emm.parse("uniform(1, 2)")).answers) == ["A"]


def test_one_nodes_value_is_diagnosed():
    assert emm.ask(LECTURE, at="B").mark("24").mistakes == ["summed"]

import emm

RANGE = emm.question(5, "range")  # from 13 to 18


def test_a_part_may_be_named_in_any_case():
    assert RANGE.mark({"Lowest ": 13, "HIGHEST": 18}).score == 1


def test_a_bare_answer_is_for_the_first_part():
    assert [remark.verdict for remark in RANGE.mark(13).remarks] == ["right", "blank"]


def test_an_answer_to_no_part_is_noted():
    assert "no part 'p'" in str(RANGE.mark({"p": 1}))

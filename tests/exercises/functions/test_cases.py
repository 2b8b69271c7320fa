import pytest
from exercises.functions.printed import NAMES, check, printed


@pytest.mark.parametrize("algorithm", NAMES)
def test_the_printed_solution_passes(algorithm):
    assert check(algorithm, {}).score == 1


@pytest.mark.parametrize("algorithm", NAMES)
def test_the_starter_is_not_attempted(algorithm):
    _, solution = printed(algorithm)
    assert not check(algorithm, {solution: ""}).attempted

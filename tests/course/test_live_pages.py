"""The parts of the live pages that need no browser."""

import json

import pytest

import emm
from emm.activities.answer import Seed
from emm.activities.predict import Prediction
from emm.course.live.host import Host
from emm.course.live.practice import address, read_address
from emm.course.live.slicing import needed


def ask(host, start, **message):
    request = {"number": 0, "start": start, "message": message and {"id": "1"} | message}
    return json.loads(host.answer(json.dumps(request)))


def test_a_statement_that_is_not_needed_is_left_out():
    cells = ["game = 1\nslow = solve(game)\nprint(game)", "round(solve(game))", "play(game)"]
    assert needed(cells) == "game = 1\nplay(game)"


@pytest.mark.parametrize("change", ["a.append(2)", "a[0] = 2", "shuffle(a)", "a += [2]"])
def test_a_change_to_what_is_needed_is_kept(change):
    assert needed(["a = [1]", change, "play(a)"]) == f"a = [1]\n{change}\nplay(a)"


def test_code_that_gives_another_question_is_refused():
    start = {"code": "import emm\nemm.practice(seed=2)", "gist": ["Question 1", ""]}
    assert "something else" in ask(Host(), start)["refusal"]


def test_what_was_typed_for_one_question_does_not_answer_the_next():
    host, start = Host(), {"query": "question=1"}
    prompt = ask(host, start)["screen"]["prompt"]
    ask(host, start, name="next", value="", prompt=prompt)
    screen = ask(host, start, name="part A", value="5", prompt=prompt)["screen"]
    assert screen["work"]["data"]["sheets"] == {}


def test_an_address_gives_back_its_question():
    seed = Seed(41, "alpha-beta", 3)
    assert read_address(address(seed) + "&fbclid=x") == seed


@pytest.mark.parametrize("query", ["question=x", "level=4", "kind=no", "q=3", "level=1&level=2"])
def test_a_bad_address_is_refused(query):
    assert ask(Host(), {"query": query})["refusal"]


@pytest.mark.parametrize("given", [{}, {"answer": "1/3"}, {"answer": 0.1}, {"options": "ab"}])
def test_a_prediction_comes_back_from_its_recipe(given):
    made = emm.predict("Well?", emm.maximum(1, 2), **given).session.activity
    assert Prediction.from_recipe(**json.loads(json.dumps(made.recipe))).screen() == made.screen()

import pytest

import emm

pytestmark = pytest.mark.browser
TREE = emm.parse("max(safe: 5, risky: chance(1/4: 41, 3/4: -4))")
FORMS = {
    "number": {"answer": 7.25},
    "choice": {"answer": "risky", "options": ["safe", "risky"]},
    "prose": {},
}


def predict(form):
    return emm.predict("What do you expect?", emm.draw(TREE, values=True), **FORMS[form])


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("form", FORMS)
def test_it_is_accessible_covered_and_uncovered(host, violations, form, dark):
    shown = host(predict(form), dark=dark)
    assert violations(shown.page, ".emm") == []
    shown["Show the answer"].click()
    shown.page.get_by_role("img", name="The root's value is 7.25").wait_for()
    assert violations(shown.page, ".emm") == []


def test_enter_commits_a_guess_and_leaves_the_keyboard_on_the_button(host):
    shown = host(predict("number"))
    shown["Your guess"].press_sequentially("lots")
    shown.page.keyboard.press("Enter")
    shown.says("You said lots. The answer is 7.25.")
    assert shown.page.locator(":focus").inner_text() == "Cover it again"


def test_what_was_written_comes_back_after_a_restart(host):
    shown = host(predict("prose"))
    shown["In your own words"].press_sequentially("No opponent.\nNo plan.")
    shown["Show the answer"].click()
    shown.says("The answer is below.")
    shown.restart(predict("prose"))
    assert shown["In your own words"].input_value() == "No opponent.\nNo plan."

import pytest
from samples import LECTURE

import emm


class Pile:
    """A student's own game, with no picture: take one stone or two."""

    start = (9, emm.Kind.MAX)

    def kind(self, state):
        return state[1] if state[0] > 0 else emm.Kind.LEAF

    def branches(self, state):
        return [emm.Branch(f"take {n}", (state[0] - n, state[1].opponent)) for n in (1, 2)]

    def utility(self, state):
        return int(state[1] is emm.Kind.MIN)


ACTIVITIES = {"follow": lambda: emm.follow(LECTURE), "own": lambda: emm.play(Pile())}
pytestmark = pytest.mark.browser


def tells(hosted, text):
    hosted.page.locator(".emm", has_text=text).wait_for()
    hosted.settle()


def focused(hosted):
    return hosted.page.evaluate("document.activeElement.getAttribute('aria-label')")


@pytest.mark.parametrize("press", ["click", "tap"])
def test_following_by_mouse_and_touch(host, press):
    hosted = host(emm.follow(LECTURE, seed=1), width=390)
    getattr(hosted["right"], press)()
    getattr(hosted["Toss"], press)()
    tells(hosted, "worth −18")


@pytest.mark.parametrize("press", ["click", "tap"])
def test_playing_by_mouse_and_touch(host, press):
    hosted = host(emm.play(Pile()), width=390)
    getattr(hosted["take 1"], press)()
    getattr(hosted["take 2"], press)()
    tells(hosted, "You play take 2.")


def test_the_focus_follows_the_path(host):
    hosted = host(emm.follow(LECTURE, seed=1))
    for key in "Tab", "Tab", "Enter":
        hosted.page.keyboard.press(key)
    tells(hosted, "MAX plays right.")
    assert focused(hosted) == "Toss"
    hosted.page.keyboard.press("Space")
    tells(hosted, "The path ends here")
    assert focused(hosted) == "Start again"


def test_after_a_move_the_focus_is_on_the_first_move(host):
    hosted = host(emm.play(Pile()))
    for key in "Tab", "Enter":
        hosted.page.keyboard.press(key)
    tells(hosted, "You play take 1.")
    assert focused(hosted) == "take 1"


def test_a_double_click_is_one_move(host):
    hosted = host(emm.play(Pile()))
    hosted["take 1"].dblclick(delay=60)
    tells(hosted, "You play take 1.")
    assert len(hosted.session.activity.history) == 1


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("name", ACTIVITIES)
def test_no_axe_violation(host, violations, name, dark):
    hosted = host(ACTIVITIES[name](), width=390, dark=dark)
    if name != "follow":
        hosted["Why?"].click()
        hosted.says("best move")
    assert violations(hosted.page, "main") == []

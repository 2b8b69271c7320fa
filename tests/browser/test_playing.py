import pytest
from samples import LECTURE

import emm

ACTIVITIES = {
    "follow": lambda: emm.follow(LECTURE),
    "pig": lambda: emm.play(emm.games.Pig(20)),
    "backgammon": lambda: emm.play(emm.games.Backgammon(roll=(3, 4))),
}


def tells(hosted, text):
    hosted.page.locator(".emm-prompt", has_text=text).wait_for()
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
    hosted = host(emm.play(emm.games.Pig(20)), width=390)
    getattr(hosted["roll"], press)()
    getattr(hosted["hold"], press)()
    tells(hosted, "You play hold.")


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
    hosted = host(emm.play(emm.games.Pig(20)))
    for key in "Tab", "Enter":
        hosted.page.keyboard.press(key)
    tells(hosted, "You play roll.")
    assert focused(hosted) == "roll"


def test_a_double_click_is_one_move(host):
    hosted = host(emm.play(emm.games.Pig(20)))
    hosted["roll"].dblclick(delay=60)
    tells(hosted, "You play roll.")
    assert len(hosted.session.activity.path) == 3  # the start, the roll and the die


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("name", ACTIVITIES)
def test_no_axe_violation(host, violations, name, dark):
    hosted = host(ACTIVITIES[name](), width=390, dark=dark)
    if name != "follow":
        hosted["Why?"].click()
        hosted.says("best move")
    assert violations(hosted.page, "main") == []

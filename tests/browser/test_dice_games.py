import pytest
from samples import use

import emm
from emm.games.yahtzee import scorecard


def pig():
    view = emm.play(emm.games.Pig(50), seed=3)
    for label in "Roll", "Roll", "Roll", "Hold", "Roll", "Roll":
        use(view, label)
    return view


def yahtzee():
    """The dice are 3 4 6 6 6."""
    view = emm.play(emm.games.Yahtzee(scorecard(["sixes", "small straight"])), seed=2)
    use(view, "Roll the dice")
    return view


def press(hosted, *keys):
    for key in keys:
        hosted.page.keyboard.press(key)
        hosted.settle()


def prompt(hosted):
    return hosted.session.screen.prompt.text


@pytest.mark.parametrize("action", ["click", "tap"])
def test_pig_by_mouse_and_touch(host, action):
    hosted = host(pig(), width=390)
    getattr(hosted["Hold"], action)()
    hosted.says("You hold and bank 3, making 12.")


@pytest.mark.parametrize("action", ["click", "tap"])
def test_yahtzee_by_mouse_and_touch(host, action):
    hosted = host(yahtzee(), width=390)
    for label in "Keep die 3, a 6", "Keep die 4, a 6", "Keep die 5, a 6", "Reroll 2 dice":
        getattr(hosted[label], action)()
    hosted.says("You keep 6 6 6.")
    for role, name in ("checkbox", "Sixes, for"), ("button", "in sixes"):
        getattr(hosted.page.get_by_role(role, name=name), action)()
    hosted.says("in sixes.")


def test_a_whole_game_of_pig_by_keyboard(host):
    hosted = host(emm.play(emm.games.Pig(12), seed=1))
    press(hosted, "Tab")
    for _ in range(30):
        if hosted.session.activity.moves:
            press(hosted, "Enter")
    assert prompt(hosted).strip().endswith(("You win!", "MIN wins."))


def test_a_whole_game_of_yahtzee_by_keyboard(host):
    hosted = host(emm.play(emm.games.Yahtzee(scorecard(["sixes"])), seed=2))
    press(hosted, "Tab", "Enter")
    for _ in range(2):
        press(hosted, "Space", *["Tab"] * 5, "Enter")
    press(hosted, "Space", "Tab", "Enter")
    assert "Your final score is" in prompt(hosted)


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_leaning_on_a_key_spends_no_box(host, key):
    view = yahtzee()
    use(view, "Reroll 5 dice")
    hosted = host(view)
    hosted["Reroll 5 dice"].focus()
    press(hosted, *[key] * 6)
    assert "2 boxes open" in prompt(hosted)
    assert "no rolls left" in prompt(hosted)


@pytest.mark.parametrize("game", [pig, yahtzee])
def test_a_phone_has_large_targets_and_no_violations(host, violations, game):
    page = host(game(), width=390, dark=True).page
    boxes = [target.bounding_box() for target in page.locator("input, button").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 24
    assert page.locator(".emm-cue").is_hidden()
    assert violations(page, "main") == []


@pytest.mark.parametrize("game", [pig, yahtzee])
def test_the_game_and_why_fit_a_small_screen(host, violations, game):
    hosted = host(game(), width=850)
    for label in "Why?", "Back to the game":
        hosted[label].click()
        hosted.settle()
        assert hosted.page.locator("main").bounding_box()["height"] <= 650
        assert violations(hosted.page, "main") == []

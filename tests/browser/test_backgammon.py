import pytest

import emm
from emm.games.backgammon import Backgammon, Position, board


def game(roll, ours, theirs, bar=(0, 0)):
    counts = [[side.get(point, 0) for point in range(1, 25)] for side in (ours, theirs)]
    return emm.play(Backgammon(roll, Position.from_counts(*counts, bar)), seed=1)


def test_a_turn_by_mouse(host):
    hosted = host(emm.play(Backgammon((3, 1)), seed=1))
    hosted["Point 8, 3 checkers"].click()
    hosted["Move to point 5 with the 3"].click()
    hosted.settle()
    picture = hosted.page.locator(".emm-picture").bounding_box()
    scale = picture["width"] / board.WIDTH
    x, y = board.place(6).checker(1)  # the foot of the stack, far from its button
    hosted.page.mouse.click(picture["x"] + x * scale, picture["y"] + y * scale)
    hosted.settle()
    hosted["Confirm"].click()
    hosted.says("You move from 8 to 5 and from 6 to 5. MIN rolls")


def test_entering_with_a_hit_by_touch(host):
    hosted = host(game((3, 4), {6: 2}, {22: 1, 1: 2}, bar=(1, 0)), width=390)
    for label in "The bar, 1 checker", "Hit on point 22 with the 3", "Point 6, 2 checkers":
        hosted[label].tap()
    hosted["Confirm"].tap()
    hosted.says("You hit MIN's blot on 22.")


def test_enter_alone_plays_to_the_end(host):
    hosted = host(game(None, {7: 1, 5: 2}, {13: 4}))
    hosted.page.keyboard.press("Tab")
    for _ in range(40):
        if "win" in hosted.page.locator(".emm-prompt").inner_text():
            break
        hosted.page.keyboard.press("Enter")
        hosted.settle()
    hosted.says("so you win")


def test_a_phone_shows_the_whole_board_with_large_targets(host):
    hosted = host(emm.play(Backgammon((3, 4))), width=390)
    boxes = [button.bounding_box() for button in hosted.page.get_by_role("button").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 24
    assert hosted.page.locator(".emm-cue").is_hidden()


@pytest.mark.parametrize("dark", [False, True])
def test_no_axe_violation_with_a_checker_in_hand(host, violations, dark):
    hosted = host(emm.play(Backgammon((3, 4))), width=390, dark=dark)
    hosted["Point 13, 5 checkers"].click()
    hosted["Move to point 9 with the 4"].wait_for()
    assert violations(hosted.page, "main") == []

"""`practice` in a browser, and through it all that `activity.js` does for every activity."""

import pytest
from samples import LECTURE

import emm
from emm.exercises.kinds import KINDS

pytestmark = pytest.mark.browser


def test_by_keyboard(host):
    shown = host(emm.practice(LECTURE))
    shown["Value of B"].focus()
    shown.page.keyboard.type("8.5")
    for key in ["Tab", *"12", "Tab", *"12", "Tab", "ArrowRight", "Enter"]:
        shown.page.keyboard.press(key)
    shown.says("Score: 4 of 4")


def test_by_touch_on_a_phone(host):
    shown = host(emm.practice(seed=3, kind="skip", level=3), width=390)
    for leaf in emm.question(3, "skip", 3).answers["skipped"].split(", "):
        shown[f"Skip: {leaf}"].tap()
    shown["Check"].tap()
    shown.says("those are the ones")


def test_a_move_is_chosen_by_clicking_its_line(host):
    shown = host(emm.practice(LECTURE))
    spots = shown.session.screen.figure.scene.spots
    root, label = spots["node", 0], spots["branch", 2]
    canvas = shown.page.locator(".emm-canvas").bounding_box()
    scale = canvas["width"] / shown.session.screen.figure.scene.width
    x, y = (root.x + label.x) / 2, (root.y + label.y) / 2
    shown.page.mouse.click(canvas["x"] + x * scale, canvas["y"] + y * scale)
    assert shown["MAX's move: right"].is_checked()


def test_a_double_click_presses_a_button_once(host):
    shown = host(emm.practice())
    shown["Next"].dblclick()
    shown.settle()
    assert shown["Question"].input_value() == "2"


def test_a_double_click_ticks_a_leaf_once(host):
    shown = host(emm.practice(kind="skip"))
    shown["Skip: B1"].dblclick()
    shown.settle()
    assert shown["Skip: B1"].is_checked()


def test_a_click_does_not_overtake_what_was_typed(host):
    shown = host(emm.practice(LECTURE))
    shown["Value of B"].evaluate(
        """(box) => {
            box.value = "1234";
            box.dispatchEvent(new Event("input", {bubbles: true}));
            document.querySelector("[aria-label=Check]").click();
        }"""
    )
    shown.says("1234 is not right")


def test_typed_text_is_never_markup(host):
    shown = host(emm.practice(emm.maximum(("<b>bold</b>", 1), 2)))
    shown["Value of A"].fill("<img src=x>")
    shown["Check"].click()
    shown.says("<img src=x>")
    assert shown.page.locator("img, b").count() == 0


def test_work_comes_back_after_a_restart(host):
    shown = host(emm.practice(LECTURE))
    shown["Value of B"].fill("24")
    shown["Check"].click()
    shown.says("you added the children")
    shown.restart(emm.practice(LECTURE))
    assert shown["Value of B"].input_value() == "24"


def test_two_activities_do_not_share_their_radios(host):
    first, second = host(emm.practice(LECTURE)), host(emm.practice(LECTURE))
    names = {shown["MAX's move: left"].get_attribute("name") for shown in (first, second)}
    assert len(names) == 2


@pytest.mark.parametrize("kind", KINDS)
def test_on_a_phone_every_target_is_24_pixels_and_the_page_does_not_scroll(host, kind):
    page = host(emm.practice(kind=kind, level=3), width=390).page
    sizes = "all => all.map(e => Math.min(e.offsetWidth, e.offsetHeight))"
    assert min(page.locator("input, button, select, summary").evaluate_all(sizes)) >= 24
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_wide_tree_scrolls_with_a_cue_and_its_root_in_view(host):
    shown = host(emm.practice(level=3), width=390)
    assert shown.page.get_by_text("Scroll sideways").is_visible()
    assert 0 < shown["Value of A"].bounding_box()["x"] < 330


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("kind", ["values", "skip"])
def test_no_accessibility_violation(host, violations, kind, dark):
    shown = host(emm.practice(kind=kind, level=3), dark=dark)
    shown.page.locator(".emm-hotspots [type=radio], .emm-hotspots [type=checkbox]").first.click()
    shown["Check"].click()
    shown.says("Score" if kind == "values" else "looks at")
    assert violations(shown.page, "html") == []


def test_a_figure_follows_a_dark_page(host):
    ground = host(emm.practice(), dark=True).page.locator("svg rect")
    assert ground.evaluate("rect => getComputedStyle(rect).fill") == "rgb(17, 17, 17)"

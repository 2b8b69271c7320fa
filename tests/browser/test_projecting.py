"""What an instructor puts on the screen: a page of steps, and a poll."""

from pathlib import Path

import pytest
from samples import LECTURE

import emm
from emm.cli import main

pytestmark = pytest.mark.browser
SCROLLS = "[...document.querySelectorAll('html, .emm-reply')].some(e => e.scrollHeight > e.clientHeight || e.scrollWidth > e.clientWidth)"  # noqa: E501


@pytest.fixture
def steps(page, tmp_path):
    def steps(tree, *options):
        emm.write(tree, tmp_path / "t.tree")
        main(["draw", str(tmp_path / "t.tree"), "-o", str(tmp_path / "steps.html"), *options])
        page.set_viewport_size({"width": 1920, "height": 1080})
        page.goto((tmp_path / "steps.html").as_uri())
        return page

    return steps


def test_a_clicker_works_with_no_click_first(steps):
    page, reached = steps(LECTURE), []
    for key in "PageDown", "ArrowRight", "ArrowDown", "PageUp", "ArrowLeft", "ArrowUp":
        page.keyboard.press(key)
        reached.append(page.get_by_role("status").inner_text().split()[1])
    assert reached == list("123210")


@pytest.mark.parametrize("tree", [LECTURE, emm.question(1, level=2).tree])
def test_no_step_scrolls(steps, tree):
    page = steps(tree, "--prune", "star2", "--bounds", "-20", "25")
    while page.get_by_role("button", name="Forward").get_attribute("aria-disabled") == "false":
        page.keyboard.press("PageDown")
        assert not page.evaluate(SCROLLS)


def test_the_steps_have_no_accessibility_violation(steps, violations):
    assert violations(steps(LECTURE), "html") == []


def test_a_poll_by_mouse(host):
    poll = host(emm.poll(emm.ask(LECTURE, at="C")), 1920)
    poll.page.get_by_text(") 3").click()
    poll.page.keyboard.type("14")
    poll["Reveal"].click()
    poll.says("plain average")
    assert "14 (100%)" in poll.page.locator(".emm-picture").text_content()


def test_a_poll_by_keyboard(host):
    poll = host(emm.poll(emm.ask(LECTURE, at="C")))
    for typed in ["1", "2", "3", "4", "5", "12\n3", "\n"]:
        poll.page.keyboard.press("Tab")
        poll.page.keyboard.type(typed)
    poll.says("17 answers.")


@pytest.mark.parametrize(("width", "dark"), [(1920, False), (390, True)])
def test_a_poll_has_no_accessibility_violation(host, violations, width, dark):
    poll = host(emm.poll(emm.question(3)), width, dark)
    before = violations(poll.page, "main")
    poll["Reveal"].click()
    poll.says("the right answer")
    assert before + violations(poll.page, "main") == []


def test_the_link_that_lab_prints_opens_the_first_notebook(server):
    log = (Path(server["root_dir"]).parent / "log").read_text()
    assert f"{server['port']}/lab/tree/01-chance-nodes.ipynb?token=" in log

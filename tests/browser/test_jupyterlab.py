import pytest
from samples import ROOT

import emm
from emm.cli import main

pytestmark = pytest.mark.browser
NOTEBOOKS = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))
OURS = ".jp-OutputArea-output, .jp-RenderedMarkdown"
WIDTHS = "all => all.map(i => [i.alt, getComputedStyle(i).minWidth, getComputedStyle(i).maxWidth])"
ALL_ALIVE = (
    "document.querySelectorAll('.emm-still').length === document.querySelectorAll('.emm').length"
)


def says(cell, text):
    cell.get_by_role("status").filter(has_text=text).wait_for()


def test_the_server_is_on_loopback_with_a_token(server):
    assert server["hostname"] == "localhost" and server["token"]


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_reading_then_running_and_clicking_everything(lab, page, violations, name):
    lab.open(name)  # untrusted, and not yet run
    images = page.locator(".jp-OutputArea-output img")
    assert images.count() and "model not found" not in page.inner_text("body")
    assert images.evaluate_all("all => all.every(i => i.alt && i.naturalWidth > 0)")
    for alt, least, most in images.evaluate_all(WIDTHS):  # a tree scrolls; a chart shrinks so far
        assert (least, most) == (("330px", "100%") if alt.startswith("Chart") else ("0px", "none"))
    assert violations(page, OURS) == []

    lab.run_all()
    page.wait_for_function(ALL_ALIVE)
    page.locator(".emm button").evaluate_all("all => all.forEach(button => button.click())")
    page.evaluate(
        """async () => { await jupyterapp.shell.currentWidget.sessionContext.session.kernel
            .requestExecute({code: ''}).done }"""
    )  # by now the kernel has dealt with every click
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    assert "That raised" not in page.inner_text("body")
    assert violations(page, OURS) == []
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
    page.wait_for_selector("#jupyterlab-splash", state="detached")
    dark = violations(page, OURS)
    lab.command("apputils:change-theme", theme="JupyterLab Light")
    assert dark == []


@pytest.mark.parametrize("windowing", ["none", "contentVisibility"])
def test_starting_a_notebook_as_it_says_leaves_the_reader_at_its_top(lab, page, windowing):
    lab.open(NOTEBOOKS[0])
    page.evaluate(
        """(windowingMode) => {
            const notebook = jupyterapp.shell.currentWidget.content;
            notebook.notebookConfig = { ...notebook.notebookConfig, windowingMode };
        }""",
        windowing,
    )
    advice = page.locator(".jp-RenderedMarkdown p", has_text="⏩").locator("em").inner_text()
    page.locator(f".jp-Toolbar [title^='{advice}']").click()  # the Run menu would scroll to the end
    page.get_by_role("dialog").get_by_role("button", name="Confirm Kernel Restart").click()
    page.get_by_label("Whole tree").wait_for(state="attached")  # the last cell has run
    assert page.locator(".jp-WindowedPanel-outer").evaluate("panel => panel.scrollTop") < 20


def test_keys_go_to_an_activity_and_not_to_jupyterlab(lab, page):
    lab.open(NOTEBOOKS[0])
    lab.run_all()
    stepper, cells = lab.cell("emm.step_through"), page.locator(".jp-Cell").count()
    stepper.get_by_role("button", name="Forward").focus()
    for key in "b", "Space", "ArrowRight", "Enter":  # JupyterLab's `b` would insert a cell
        page.keyboard.press(key)
    says(stepper, "MAX plays right")
    assert page.locator(".jp-Cell").count() == cells


def test_practice_by_keyboard(lab, page):
    lab.open("04-worksheet.ipynb")
    lab.run_all()
    cell = lab.cell("emm.practice()")
    cell.get_by_label("Value of B", exact=True).focus()
    assert emm.question(1).solution[0] not in page.content()
    page.keyboard.type("1234")
    page.keyboard.press("Enter")
    says(cell, "1234 is not right")
    cell.get_by_label("Level").focus()
    page.keyboard.press("3")
    cell.get_by_text("level 3).").wait_for()


def test_a_level_3_question_fits_a_laptop_with_its_reply(lab, page):
    lab.open("04-worksheet.ipynb")
    lab.run_all()
    cell = lab.cell("emm.practice()")
    cell.get_by_label("Level").select_option("3")
    cell.get_by_text("level 3).").wait_for()
    for box in cell.locator(".emm-hotspots [type=text]").all():
        box.fill("1234")
    page.keyboard.press("Enter")
    says(cell, "Score: 0 of")
    top, reply = (cell.locator(part).bounding_box() for part in (".emm", ".emm-reply"))
    window = page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert reply["y"] + reply["height"] - top["y"] <= window["height"]
    assert not cell.get_by_text("Scroll sideways").is_visible()


def test_an_edited_tree_comes_back_after_a_restart(lab):
    lab.open(NOTEBOOKS[0])
    lab.run_all()
    explorer = lab.cell("emm.explore")
    explorer.get_by_label("Whole tree").fill("max(3, 77)")
    says(explorer, "max(3, 77) = 77")
    lab.restart()
    explorer.get_by_text("To use the controls").wait_for()
    lab.run_all()
    says(explorer, "max(3, 77) = 77")


def test_no_widget_is_left_dead_by_a_reload_or_a_restart(lab):
    lab.open(NOTEBOOKS[0])
    lab.run_all()
    lab.run_all()
    cell = lab.cell("emm.step_through")
    forward, way_back = (
        cell.get_by_role("button", name="Forward"),
        cell.get_by_text("To use the controls"),
    )
    forward.click()
    says(cell, "Step 1 of")
    assert not cell.locator(".emm-still").is_visible()
    lab.command("docmanager:save")

    lab.open(NOTEBOOKS[0])  # the same kernel: the figure must still follow the buttons
    forward.click()
    forward.click()
    cell.get_by_role("img", name="The root's value is 12").wait_for()

    lab.restart()
    way_back.wait_for()
    assert cell.locator("img:visible").count() == 1 and not forward.is_visible()

    lab.open(NOTEBOOKS[0])
    error = cell.get_by_text("model not found")
    error.wait_for(state="attached")
    assert cell.locator("img:visible").count() == 1 and way_back.is_visible()
    assert not error.is_visible()

    lab.run_all()
    forward.click()
    says(cell, "Step 1 of")
    lab.command("kernelmenu:shutdown")
    forward.click()
    way_back.wait_for()


def test_a_homework_notebook(lab, page, server, violations, tmp_path):
    (tmp_path / "roster.csv").write_text("id,name\n1,$a$ *b* <i>\n")
    main(["assign", str(tmp_path / "roster.csv"), "-o", f"{server['root_dir']}/hw"])
    lab.open("hw/students/homework-1.ipynb")
    assert "For $a$ *b* <i> (1)" in page.locator(".jp-RenderedMarkdown").first.inner_text()
    lab.run_all()
    page.get_by_text("Q1 move: no answer yet").wait_for()
    images = page.locator(".jp-RenderedMarkdown img")
    assert images.evaluate_all("all => all.filter(i => i.alt && i.naturalWidth).length") == 4
    assert violations(page, OURS) == []

"""The pages that emm writes, opened from disk at a phone's width."""

import pytest
from samples import ROOT

from emm.cli import main
from emm.course import notebooks
from emm.course.site import site

pytestmark = pytest.mark.browser


@pytest.fixture
def visit(page, violations):
    requests = []
    page.set_viewport_size({"width": 375, "height": 700})
    page.on("request", lambda request: requests.append(request.url))

    def visit(path):
        page.goto(path.as_uri())
        assert violations(page, "html") == [], path.name
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path.name
        assert page.locator("img").evaluate_all("all => all.every(i => i.alt && i.naturalWidth)")
        assert all(url.startswith(("file:", "data:")) for url in requests)

    return visit


def test_the_site(page, visit, tmp_path):
    paths = sorted((ROOT / "notebooks").glob("*.ipynb"))
    for name, html in site({path.stem: notebooks.load(path) for path in paths}).items():
        (tmp_path / name).write_text(html, "utf-8")
        visit(tmp_path / name)
    visit(tmp_path / "index.html")
    page.get_by_role("link", name="Chance nodes").click()
    assert page.locator("math[display=block]").bounding_box()["height"] > 25
    for _ in range(4):
        page.get_by_role("button", name="Forward").press("Enter")
    assert "MAX plays right" in page.get_by_role("status").inner_text()
    assert "Its value is 12." in page.locator(".emm-words").text_content()
    page.get_by_role("link", name="Next: ").click()
    assert page.title() == "2. Three questions"


def test_homework_pages(visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roster.csv").write_text("id,name\n1,Student One\n2,Student Two\n")
    (tmp_path / "in.csv").write_text("id,question,part,answer\n1,1,B,1\n")
    main(["assign", "roster.csv", "-o", "hw"])
    main(["mark", "hw", "in.csv", "-o", "out"])
    assert len(pages := list(tmp_path.rglob("*.html"))) == 5
    for path in pages:
        visit(path)

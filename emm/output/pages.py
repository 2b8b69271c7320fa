"""Self-contained HTML pages: nothing in one is fetched from anywhere."""

from functools import cache
from importlib.resources import files

from emm.markup import TEMPLATES


@cache
def asset(name: str) -> str:
    """The text of a file in `assets`."""
    return (files("emm.output") / "assets" / name).read_text("utf-8")


def page(title: str, body: str, nav: str = "", script: str = "") -> str:
    """A whole page. `title` is text, and the rest is markup."""
    template = TEMPLATES.get_template("page.html")
    return template.render(title=title, style=asset("page.css"), body=body, nav=nav, script=script)

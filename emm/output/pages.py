"""Self-contained HTML pages: nothing in one is fetched from anywhere."""

from importlib.resources import files

from emm.markup import TEMPLATES


def page(title: str, body: str, nav: str = "") -> str:
    """A whole page. `title` is text, and the rest is markup."""
    return TEMPLATES.get_template("page.html").render(title=title, body=body, nav=nav)


def macro(template: str, name: str, *arguments: object) -> str:
    """The HTML of one of a template's macros."""
    return str(getattr(TEMPLATES.get_template(template).module, name)(*arguments))


def widget_file(name: str) -> str:
    """One of the scripts or stylesheets that draw an activity."""
    return (files("emm.widget") / name).read_text("utf-8")

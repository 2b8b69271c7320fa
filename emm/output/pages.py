"""Self-contained HTML pages: nothing in one is fetched from anywhere."""

from functools import cache
from html import escape
from importlib.resources import files


@cache
def asset(name: str) -> str:
    """The text of a file in `assets`."""
    return (files("emm.output") / "assets" / name).read_text("utf-8")


def page(title: str, body: str, nav: str = "", script: str = "") -> str:
    """A whole page. `title` is text, and the rest is markup."""
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,">\n<title>{escape(title)}</title>\n'
        f"<style>\n{asset('page.css')}</style>\n</head>\n<body>\n<main>\n{body}\n</main>\n{nav}"
        + (f"<script>\n{script}</script>\n" if script else "")
        + "</body>\n</html>\n"
    )


def heading(text: str, level: int = 1) -> str:
    return f"<h{level}>{escape(text)}</h{level}>"

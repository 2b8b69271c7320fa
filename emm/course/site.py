"""Notebooks as static pages."""

import re
from collections.abc import Mapping
from copy import deepcopy
from typing import Any
from urllib.parse import quote, unquote

from jinja2 import pass_context
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from emm.activities.step import Stepper
from emm.course.live.pages import Live
from emm.course.maths import mathml
from emm.course.notebooks import Notebook
from emm.errors import at
from emm.markup import TEMPLATES
from emm.output.pages import page
from emm.output.slides import slides
from emm.widget.view import NO_KERNEL, STEPS, WIDGET

ONLY_LIVE = [
    {"address": "practice.html", "title": "Practice questions"},
    {"address": "lab/lab/index.html", "title": "The notebooks, for writing code"},
]


def site(
    notebooks: dict[str, Notebook], live: bool = False, given: Mapping[str, bytes] | None = None
) -> dict[str, str | bytes]:
    """A page for each notebook, by its name without `.ipynb`, and a contents page.

    If `live`, their activities work, among the `given` files that go with the notebooks.
    """
    alive = Live(given or {}) if live else None
    titles = {stem: _title(notebook, stem) for stem, notebook in notebooks.items()}
    names = {stem: f"{stem}.html" for stem in notebooks}
    for taken in names.keys() & ({"index", "practice"} if live else {"index"}):
        names[taken] = f"{taken}-notebook.html"

    links = [{"address": quote(names[stem]), "title": titles[stem]} for stem in notebooks]

    def relink(match: re.Match[str]) -> str:
        name = names.get(unquote(match[1]))
        return _html("link", quote(name), match[2]) if name else match[2]

    listed = [*links, *ONLY_LIVE] if live else links
    pages: dict[str, str | bytes] = {"index.html": page("Contents", _html("contents", listed))}
    for before, stem, after in zip([None, *links], notebooks, [*links[1:], None]):
        with at(f"{stem}.ipynb"):
            body = _body(alive.notebook(stem, notebooks[stem]) if alive else notebooks[stem])
        body = re.sub(r'<a href="([^"/:]+)\.ipynb[^"]*">(.*?)</a>', relink, body)
        if alive:
            body = alive.body(stem, body)
        pages[names[stem]] = page(titles[stem], body, _html("navigation", before, after))
    if alive:
        pages["practice.html"] = alive.practice()
        pages |= alive.files
    return pages


def _html(macro: str, *arguments: object) -> str:
    return str(getattr(TEMPLATES.get_template("site.html").module, macro)(*arguments))


def _title(notebook: Notebook, stem: str) -> str:
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    match = re.search(r"^# (.+)", prose, re.MULTILINE)
    return match[1] if match else stem


class _MathML(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return _html("formula", mathml(body, "block"))

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(f"\\begin{{{name}}}{body}\\end{{{name}}}")


@pass_context
def _markdown(context: Any, source: str) -> str:
    attachments = context.get("cell", {}).get("attachments", {})
    renderer = _MathML(escape=False, attachments=attachments, exclude_anchor_links=True)
    return str(MarkdownWithMath(renderer=renderer).render(source))


class _Exporter(HTMLExporter):
    def default_filters(self) -> Any:
        yield from super().default_filters()
        yield "markdown2html", _markdown


def _body(notebook: Notebook) -> str:
    notebook = deepcopy(notebook)
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        if recipe := output.get("metadata", {}).get(STEPS):
            output.data["text/html"] = slides(Stepper.from_recipe(**recipe))
        elif html := output.get("data", {}).get("text/html"):
            output.data["text/html"] = html.replace(NO_KERNEL, "The controls are in the notebook.")
        output.get("data", {}).pop(WIDGET, None)
    exporter = _Exporter(
        template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True
    )
    return str(exporter.from_notebook_node(notebook)[0])

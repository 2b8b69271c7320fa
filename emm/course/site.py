"""Notebooks as static pages."""

import re
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from jinja2 import pass_context
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from emm.activities.step import Stepper
from emm.course.live.pages import LivePages
from emm.course.maths import mathml
from emm.course.notebooks import Notebook, without_widgets
from emm.errors import at
from emm.output.pages import macro, page
from emm.output.slides import slides
from emm.widget.view import NO_KERNEL, STEPS


class Link(NamedTuple):
    address: str
    title: str


ONLY_LIVE = [
    Link("practice.html", "Practice questions"),
    Link("lab/lab/index.html", "The notebooks, for writing code"),
]
LINK_TO_NOTEBOOK = re.compile(r'<a href="(?:\./)?(?P<stem>[^"/:]+)\.ipynb[^"]*">(?P<text>.*?)</a>')
ONLY_IN_THE_NOTEBOOK = "The controls are in the notebook."
HOW_TO_RUN = re.compile(r"<p>Press <strong>⏩</strong> in the toolbar.*?</p>")  # a page has none
_html = partial(macro, "site.html")


def site(notebooks: dict[str, Notebook], live: LivePages | None = None) -> dict[str, str]:
    """A page for each notebook, by its name without `.ipynb`, and a contents page."""
    taken = {"index", "practice"} if live else {"index"}
    links = {}
    for stem, notebook in notebooks.items():
        name = f"{stem}-notebook.html" if stem in taken else f"{stem}.html"
        links[stem] = Link(quote(name), _title(notebook, stem))
    in_order = list(links.values())

    contents = _html("contents", in_order + ONLY_LIVE if live else in_order)
    pages = {"index.html": page("Contents", contents)}
    for before, stem, after in zip([None, *in_order], notebooks, [*in_order[1:], None]):
        notebook = notebooks[stem]
        with at(f"{stem}.ipynb"):
            body = _body(live.notebook(stem, notebook) if live else notebook)
        body = _relinked(body, links)
        if live:
            body = live.body(stem, body)
        address, title = links[stem]
        pages[unquote(address)] = page(title, body, _html("navigation", before, after))
    if live:
        pages["practice.html"] = live.practice()
    return pages


def _relinked(body: str, links: dict[str, Link]) -> str:
    """A link to a notebook leads to its page or, if that is not released, becomes plain text."""

    def relink(match: re.Match[str]) -> str:
        link = links.get(unquote(match["stem"]))
        return _html("link", link.address, match["text"]) if link else match["text"]

    return LINK_TO_NOTEBOOK.sub(relink, body)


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
    notebook = without_widgets(notebook)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "data" in output:
                _do_without_kernel(output)
    exporter = _Exporter(
        template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True
    )
    body, _ = exporter.from_notebook_node(notebook)
    return HOW_TO_RUN.sub("", body)


def _do_without_kernel(output: Notebook) -> None:
    """A step-through becomes slides, and any other activity keeps only its still."""
    data = output.data
    if STEPS in output.metadata:
        data["text/html"] = slides(Stepper.from_recipe(**output.metadata[STEPS]))
    elif "text/html" in data:
        data["text/html"] = data["text/html"].replace(NO_KERNEL, ONLY_IN_THE_NOTEBOOK)

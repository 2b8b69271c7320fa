"""Notebooks as static pages."""

import re
from copy import deepcopy
from html import escape
from typing import Any
from urllib.parse import quote, unquote

from jinja2 import pass_context
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from emm.course.maths import mathml
from emm.course.notebooks import Notebook
from emm.errors import at
from emm.exact import number
from emm.explanations.steps import frames, numbered, written_out
from emm.figures.trees import annotated
from emm.formats import parse
from emm.output.pages import asset, heading, page
from emm.widgets.jupyterlab import NO_KERNEL, WIDGET


def site(notebooks: dict[str, Notebook]) -> dict[str, str]:
    """A page for each notebook, by its name without `.ipynb`, and a contents page."""
    titles = {stem: _title(notebook, stem) for stem, notebook in notebooks.items()}
    names = {stem: f"{stem}.html" for stem in notebooks}
    if "index" in names:
        names["index"] = "index-notebook.html"

    def link(stem: str, prefix: str = "") -> str:
        return f'<a href="{quote(names[stem])}">{prefix}{escape(titles[stem])}</a>'

    def relink(match: re.Match[str]) -> str:
        name = names.get(unquote(match[1]))
        return f'<a href="{quote(name)}">{match[2]}</a>' if name else match[2]

    contents = "".join(f"<li>{link(stem)}</li>" for stem in notebooks)
    pages = {"index.html": page("Contents", f"{heading('Contents')}<ul>{contents}</ul>")}
    stems = list(notebooks)
    for before, stem, after in zip([None, *stems], stems, [*stems[1:], None]):
        links = [before and link(before, "Previous: "), '<a href="index.html">Contents</a>']
        nav = "".join(filter(None, [*links, after and link(after, "Next: ")]))
        with at(f"{stem}.ipynb"):
            body = _body(notebooks[stem])
        body = re.sub(r'<a href="([^"/:]+)\.ipynb[^"]*">(.*?)</a>', relink, body)
        pages[names[stem]] = page(titles[stem], body, f"<nav>{nav}</nav>\n", asset("steps.js"))
    return pages


def _title(notebook: Notebook, stem: str) -> str:
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    match = re.search(r"^# (.+)", prose, re.MULTILINE)
    return match[1] if match else stem


class _MathML(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return f'<div class="maths" tabindex="0">{mathml(body, "block")}</div>'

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
        if recipe := output.get("metadata", {}).get("emm_steps"):
            output.data["text/html"] = _stepper(**recipe)
        elif html := output.get("data", {}).get("text/html"):
            output.data["text/html"] = html.replace(NO_KERNEL, "The controls are in the notebook.")
        output.get("data", {}).pop(WIDGET, None)
    exporter = _Exporter(
        template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True
    )
    return str(exporter.from_notebook_node(notebook)[0])


def _stepper(tree: str, prune: str, bounds: list[str] | None) -> str:
    """A step-through with all of its frames, drawn afresh from what the widget recorded."""
    parsed = parse(tree)
    ends = [float(end) if "inf" in end else number(end) for end in bounds or []]
    steps = frames(parsed, prune, (ends[0], ends[1]) if ends else None)
    figures = "".join(
        f'<div data-sentence="{escape(numbered(steps, i))}"{" hidden" * bool(i)}>'
        f"{annotated(parsed, frame.annotations).rich.html}</div>"
        for i, frame in enumerate(steps)
    )
    buttons = "".join(f"<button>{label}</button>" for label in ("Back", "Forward", "Reset"))
    status = f'<p role="status">{escape(numbered(steps, 0))}</p>'
    return f'<div class="steps">{buttons}{status}{figures}{written_out(steps).html}</div>'

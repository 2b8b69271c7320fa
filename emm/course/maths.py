"""TeX as MathML, which browsers render themselves, so that a page needs no script or font."""

import re
from html import unescape
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

from emm.errors import TreeError, quote

SAME_LAYOUT = {  # environments that latex2mathml lacks, and one that it has
    r"aligned|(?:alignat|alignedat|flalign)\*?": "align*",
    r"gathered|(?:gather|multline|eqnarray)\*?": "matrix",
    r"dcases": "cases",
}
LINE_BREAK = re.compile(r"\\\\\*?(?:\[\s*(-?[\d.]+)\s*([a-z]{2})\s*\])?")
GAP = "emm-gap:"  # carries the 2em of \\[2em] through latex2mathml, which would print it


def mathml(tex: str, display: str) -> str:
    """A formula as a `math` element. `display` is "inline" or "block"."""
    try:
        formula = convert_to_element(_simplified(tex), display=display)
    except Exception:  # its errors have no base class of their own
        raise TreeError(f"the formula {quote(tex.strip())} is not complete TeX") from None
    for element in formula.iter():
        element.text = unescape(element.text or "")
        if element.tag == "mtext":
            element.text = re.sub(r"\\([&%$#_])", r"\1", element.text)
        if element.text.startswith(GAP):
            element.attrib = {"depth": element.text.removeprefix(GAP)}
            element.tag, element.text = "mspace", ""
    return tostring(formula, encoding="unicode", short_empty_elements=False)


def _simplified(tex: str) -> str:
    tex = re.sub(r"\\label\{[^}]*\}|\\(?:nonumber|notag)\b", "", tex)
    tex = re.sub(r"(\\begin\{align(?:ed)?at\*?\})\{\d+\}", r"\1", tex)
    for names, known in SAME_LAYOUT.items():
        tex = re.sub(rf"\\(begin|end)\{{(?:{names})\}}", rf"\\\1{{{known}}}", tex)
    if LINE_BREAK.search(tex) and not re.search(r"\\begin|\\substack", tex):
        tex = rf"\begin{{matrix}}{tex}\end{{matrix}}"
    return LINE_BREAK.sub(_line_break, tex)


def _line_break(match: re.Match[str]) -> str:
    length, unit = match.groups()
    return rf"\text{{{GAP}{length}{unit}}}\\ " if length else r"\\ "

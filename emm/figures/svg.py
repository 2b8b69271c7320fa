"""A scene as SVG."""

from html import escape

from emm.figures.colours import IN_THE_DARK, PAPER
from emm.figures.scene import Circle, Item, Scene, Text, printable

_RULES = [
    f'.emm-figure [{paint}="{light}"]{{{paint}:light-dark({light},{dark})}}'
    for light, dark in IN_THE_DARK.items()
    for paint in ("fill", "stroke")
]
THEME = f"<style>.emm-figure:root{{color-scheme:light dark}}{''.join(_RULES)}</style>"


def render(scene: Scene, title: str, description: str) -> str:
    """A file: the scene on a white ground, with its words."""
    words = f"<title>{_text(title)}</title>\n<desc>{_text(description)}</desc>"
    return _document(scene, "", f"{words}\n{_drawing(scene)}")


def themed(scene: Scene, label: str, style: str = THEME) -> str:
    """For a page: the scene in the page's own colour scheme, given `THEME` here or in the page."""
    attributes = f' class="emm-figure" aria-label="{_text(label)}"'
    return _document(scene, attributes, style + _drawing(scene))


def _document(scene: Scene, attributes: str, content: str) -> str:
    width, height = round(scene.width), round(scene.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" stroke-linejoin="round" '
        f'font-family="Helvetica, Arial, DejaVu Sans, sans-serif" text-anchor="middle"{attributes}>'
        f"\n{content}\n</svg>\n"
    )


def _drawing(scene: Scene) -> str:
    ground = f'<rect width="100%" height="100%" rx="6" fill="{PAPER}"/>'
    return "\n".join([ground, *map(_element, scene.items)])


def _text(text: str) -> str:
    return escape(printable(text))


def _element(item: Item) -> str:
    if isinstance(item, Text):
        style = ' font-weight="bold"' if item.bold else ""
        if item.anchor != "middle":
            style += f' text-anchor="{item.anchor}"'
        return (
            f'<text x="{item.x:.1f}" y="{item.baseline:.1f}" font-size="{item.size:g}" '
            f'fill="{item.colour}"{style}>{escape(item.text)}</text>'
        )
    paint = f'fill="{item.fill or "none"}" stroke="{item.stroke}" stroke-width="{item.weight:g}"'
    if isinstance(item, Circle):
        return f'<circle cx="{item.x:.1f}" cy="{item.y:.1f}" r="{item.radius:g}" {paint}/>'
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in item.points)
    dashes = f' stroke-dasharray="{" ".join(map(str, item.dashes))}"' if item.dashes else ""
    tag = "polygon" if item.fill else "polyline"
    return f'<{tag} points="{points}" {paint}{dashes}/>'

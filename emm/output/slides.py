"""A step-through for a page with no Python: every screen is made beforehand."""

from textwrap import wrap

from emm.activities.session import to_json
from emm.activities.step import Stepper
from emm.errors import TreeError
from emm.markup import TEMPLATES
from emm.output.pages import widget_file
from emm.widget.view import View

MOST_NODES = 200  # each step holds a whole figure, so a page grows with the square of this
LINE = 85  # characters across a projected page
UPRIGHT = 1.4  # a figure narrower than this, for its height, has its words beside it


def slides(stepper: Stepper) -> str:
    """HTML that needs nothing else, for anywhere in the body of a page."""
    screens = [
        to_json(stepper.screen_at(step)) | {"leads": stepper.leads(step)}
        for step in range(len(stepper.frames))
    ]
    return TEMPLATES.get_template("slides.html").render(
        stylesheet=widget_file("activity.css"),
        script=widget_file("activity.js"),
        still=View(stepper).still,
        screens=screens,
    )


def projected(stepper: Stepper, title: str) -> str:
    """A whole page that fills a screen, and steps with a clicker."""
    if (nodes := len(stepper.tree.nodes)) > MOST_NODES:
        raise TreeError(
            f"this tree has {nodes:,} nodes, and a page of steps holds {MOST_NODES}; "
            "draw it as .svg, or show less of it"
        )
    screens = [stepper.screen_at(step) for step in range(len(stepper.frames))]
    scene = next(screen.figure.scene for screen in screens if screen.figure)
    return TEMPLATES.get_template("projector.html").render(
        title=title,
        body=slides(stepper),
        lines=max(_lines_taken_by(screen.reply.text) for screen in screens),
        upright=scene.width < UPRIGHT * scene.height,
    )


def _lines_taken_by(text: str) -> int:
    return sum(len(wrap(paragraph, LINE)) for paragraph in text.split("\n"))

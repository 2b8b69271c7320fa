"""A step-through for a page with no Python: every screen is made beforehand."""

from importlib.resources import files
from textwrap import wrap

from emm.activities.session import to_json
from emm.activities.step import Stepper
from emm.errors import TreeError
from emm.markup import TEMPLATES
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
        stylesheet=(files("emm.widget") / "activity.css").read_text("utf-8"),
        script=(files("emm.widget") / "activity.js").read_text("utf-8"),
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
    said = [screen.reply.text.split("\n") for screen in screens]
    scenes = [screen.figure.scene for screen in screens if screen.figure]
    return TEMPLATES.get_template("projector.html").render(
        title=title,
        slides=slides(stepper),
        lines=max(sum(len(wrap(line, LINE)) for line in lines) for lines in said),
        upright=scenes[0].width < UPRIGHT * scenes[0].height,
    )

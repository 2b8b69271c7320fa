"""A step-through for a page with no Python: every screen is made beforehand."""

from importlib.resources import files

from emm.activities.session import to_json
from emm.activities.step import Stepper
from emm.markup import TEMPLATES
from emm.widget.view import View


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

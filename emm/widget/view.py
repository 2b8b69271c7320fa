"""What `practice` and the like return: an activity that a notebook knows how to show."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from emm.activities.activity import Activity
from emm.activities.session import Session
from emm.activities.step import Stepper
from emm.markup import NOTHING, TEMPLATES, Rich, folded

P = ParamSpec("P")
WIDGET = "application/vnd.jupyter.widget-view+json"
STEPS = "emm_steps"  # in a still's metadata, so that the site can make the other screens
NO_KERNEL = "To use the controls, press ⏩ in the toolbar, which runs all the cells."


class View:
    """A widget dies with its kernel, so a still of its screen follows as a plain output."""

    def __init__(self, activity: Activity) -> None:
        self.session = Session(activity)

    @property
    def still(self) -> Rich:
        screen = self.session.screen
        figure = screen.figure.rich if screen.figure else NOTHING
        covered = folded("Show the answer", screen.covered) if screen.covered.html else NOTHING
        return screen.prompt + figure + screen.reply + screen.more + covered

    def __repr__(self) -> str:
        return self.still.text

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from emm.widget.live import Live

        # Not `display(live)`, which would add the widget's repr to the notebook.
        live = Live(self.session)
        reference = {"version_major": 2, "version_minor": 0, "model_id": live.model_id}
        display({WIDGET: reference}, raw=True)

        still = self.still
        html = TEMPLATES.get_template("still.html").render(still=still, no_kernel=NO_KERNEL)
        activity = self.session.activity
        recipe = {STEPS: activity.recipe} if isinstance(activity, Stepper) else {}
        display(Rich(html, still.text), metadata=recipe)


def showing(start: Callable[P, Activity]) -> Callable[P, View]:
    """The public form of a function that starts an activity."""

    @wraps(start)
    def show(*args: P.args, **kwargs: P.kwargs) -> View:
        return View(start(*args, **kwargs))

    return show

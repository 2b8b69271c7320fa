"""What all the widgets share: controls, a spoken status line, a figure, and a still of it."""

import warnings
from collections.abc import Callable
from typing import Any

import ipywidgets as w
from IPython.display import display

from emm.errors import TreeError
from emm.markup import Rich, paragraphs
from emm.widgets.jupyterlab import LOOK_AND_KEYS, NO_KERNEL, ONE_OR_THE_OTHER, WIDGET

# Send a text once it is typed. Keystrokes queue in the browser, and a click could overtake them.
WHEN_DONE = {"continuous_update": False}


class View:
    """A widget dies with its kernel, so a still of its first figure follows as a plain output."""

    def __init__(self) -> None:
        self.controls = w.VBox()  # to hold the status and the canvas too
        self.status = w.HTML()
        self.canvas = w.HTML().add_class("jp-RenderedHTMLCommon")  # JupyterLab's look for tables
        self.message = ""
        self.figure = paragraphs()
        self.metadata: dict[str, Any] = {}  # saved with the still

    def say(self, *lines: str) -> None:
        """Show a message. Screen readers announce an alert as it arrives."""
        self.message = "\n".join(lines)
        self.status.value = f'<div role="alert">{paragraphs(*lines).html}</div>'

    def show(self, figure: Rich) -> None:
        """Replace the figure."""
        self.figure, self.canvas.value = figure, figure.html

    def guarded(self, action: Callable[[], None]) -> Callable[[object], None]:
        """A callback whose refusals and warnings appear here, rather than in a hidden log."""

        def callback(_: object) -> None:
            with warnings.catch_warnings(record=True) as warned:
                warnings.simplefilter("always", UserWarning)
                try:
                    action()
                except TreeError as error:
                    self.say(f"{str(error)[:1].upper()}{str(error)[1:]}.")
                except Exception as error:  # a fault in a student's own game, most likely
                    self.say(f"That raised {type(error).__name__}: {error}")
            if notes := [f"Note: {n.message}." for n in warned if n.category is UserWarning]:
                self.say(*self.message.split("\n"), *notes)

        return callback

    def button(self, label: str, action: Callable[[], None]) -> w.Button:
        """A button. It is never disabled, since that would drop the keyboard's focus."""
        button = w.Button(description=label, layout={"width": "auto", "min_width": "80px"})
        button.on_click(self.guarded(action))
        return button

    def __repr__(self) -> str:
        return self.message or self.figure.text

    def _ipython_display_(self) -> None:
        live = w.VBox([self.controls, w.HTML(LOOK_AND_KEYS)]).add_class("emm-view")
        display({WIDGET: live._repr_mimebundle_()[WIDGET]}, raw=True)
        still = f'<div class="emm-still"><p><em>{NO_KERNEL}</em></p>{self.figure.html}</div>'
        display(Rich(ONE_OR_THE_OTHER + still, self.figure.text), metadata=self.metadata)


def row(*children: w.Widget) -> w.HBox:
    """Controls side by side, wrapping on a narrow screen."""
    return w.HBox(children, layout={"flex_flow": "row wrap"})


def text_box(label: str, value: str = "") -> w.Text:
    """A short text box whose label is shown whole."""
    box = w.Text(value, description=label, style={"description_width": "initial"}, **WHEN_DONE)
    box.layout = {"width": f"{len(label) + 14}ch", "margin": "2px 14px 2px 2px"}
    return box


def dropdown(label: str, options: object = ()) -> w.Dropdown:
    """A list to choose from, whose label is shown whole."""
    style, layout = {"description_width": "initial"}, {"width": "auto"}
    return w.Dropdown(description=label, options=options, style=style, layout=layout)

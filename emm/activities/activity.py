"""What an activity is: it shows a screen, and is told what the student did to it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

from emm.figures.figure import Figure
from emm.markup import NOTHING, Rich

RESTORE = "restore"  # the event that brings back a screen's `work`, as JSON


class Event(NamedTuple):
    """A control was used. As in a web form, `value` is the control's own, or what was typed."""

    name: str
    value: str = ""


@dataclass(frozen=True)
class Control:
    """A real button or input. With a `spot`, it is a hotspot: it lies over that part of the figure.

    Radios and checkboxes that belong together share a name. A heading starts a new row.
    A textarea has numbered lines, and prose wraps.
    """

    type: Literal["button", "text", "textarea", "prose", "radio", "checkbox", "select", "heading"]
    name: str
    label: str
    value: str = ""
    spot: Hashable = None
    checked: bool = False
    enabled: bool = True
    options: Mapping[str, str] = field(default_factory=dict)  # a select's labels, by value
    placeholder: str = ""
    note: str = ""  # read out after the label, and shown on hover
    keys: Sequence[str] = ()  # that press this button from anywhere in the activity
    primary: bool = False
    copies: str = ""  # what this button puts on the clipboard


class Work(NamedTuple):
    """What the browser keeps for the student, and hands back when the activity starts again."""

    key: str  # the same for the same call, so that rerunning a cell finds it
    data: Any  # anything that JSON can hold


@dataclass(frozen=True)
class Screen:
    """All that the student sees, from top to bottom. It never holds an answer not yet asked for."""

    settings: Sequence[Control] = ()
    prompt: Rich = NOTHING
    figure: Figure | None = None
    controls: Sequence[Control] = ()  # in the order in which Tab visits them
    reply: Rich = NOTHING  # a screen reader announces it
    log: Rich = NOTHING  # what came before the reply
    more: Rich = NOTHING
    covered: Rich = NOTHING  # never sent to the browser; a still has it folded, for want of buttons
    in_view: Hashable = ("node", 0)  # the spot that a wide figure scrolls to
    work: Work | None = None
    large: bool = False  # for a projector


class Activity(Protocol):
    def screen(self) -> Screen:
        """What to show now."""

    def handle(self, event: Event) -> None:
        """Act on a control of the present screen. A `TreeError` becomes the reply."""

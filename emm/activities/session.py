"""Running an activity for a browser: events come in, and screens go out as JSON."""

import warnings
from dataclasses import replace
from hashlib import sha256
from typing import Any

from emm.activities.activity import RESTORE, Activity, Control, Event, Screen, Work
from emm.errors import TreeError
from emm.figures import svg
from emm.figures.scene import Scene
from emm.markup import bullets, paragraphs
from emm.prose import sentence

Json = dict[str, Any]


class Session:
    def __init__(self, activity: Activity) -> None:
        self.activity = activity
        self.screen = activity.screen()
        self.answered = ""  # the id of the last event

    def receive(self, message: Json) -> None:
        """Pass an event on. What goes wrong is said in the reply, not in a hidden log."""
        event = Event(str(message["name"]), str(message["value"]))
        if self._expects(event):
            with warnings.catch_warnings(record=True) as warned:
                warnings.simplefilter("always", UserWarning)
                self.screen = self._after(event)
            notes = [f"Note: {w.message}." for w in warned if w.category is UserWarning]
            once_each = paragraphs(*dict.fromkeys(notes))
            self.screen = replace(self.screen, reply=self.screen.reply + once_each)
        self.answered = str(message["id"])

    def _expects(self, event: Event) -> bool:
        """A click can arrive late, from a control that has since gone."""
        if event.name == RESTORE:
            return self.screen.work is not None and not self.answered
        return any(
            control.enabled and control.name == event.name and _allows(control, event.value)
            for control in [*self.screen.settings, *self.screen.controls]
        )

    def _after(self, event: Event) -> Screen:
        try:
            self.activity.handle(event)
            return self.activity.screen()
        except TreeError as error:
            said = sentence(str(error))
        except Exception as error:  # a fault in a student's own game, most likely
            said = f"That raised {type(error).__name__}: {error}"
        if event.name == RESTORE:
            said = "The work that this browser kept could not be brought back."
        return replace(self.screen, reply=paragraphs(said))

    @property
    def json(self) -> Json:
        return to_json(self.screen) | {"answered": self.answered}


def _allows(control: Control, value: str) -> bool:
    if control.type in ("text", "textarea", "prose"):
        return True
    return value == control.value or value in control.options


def to_json(screen: Screen) -> Json:
    """A screen as `activity.js` draws it."""
    scene = screen.figure.scene if screen.figure else Scene(0, 0, [])
    return {
        "settings": [_control(control, scene) for control in screen.settings],
        "prompt": screen.prompt.html,
        "figure": _figure(screen, scene),
        "controls": [_control(control, scene) for control in screen.controls],
        "reply": screen.reply.html,
        "log": screen.log.html,
        "more": screen.more.html,
        "large": screen.large,
        "work": _work(screen.work) if screen.work else None,
    }


def _control(control: Control, scene: Scene) -> Json:
    spot = None if control.spot is None else scene.spots[control.spot]._asdict()
    return vars(control) | {"spot": spot, "options": list(control.options.items())}


def _figure(screen: Screen, scene: Scene) -> Json:
    figure = screen.figure
    in_view = scene.spots.get(screen.in_view)
    return {
        "svg": svg.themed(scene, figure.alt, style="") if figure else "",
        "theme": svg.THEME,  # apart, since replacing a <style> restyles the whole page
        "words": bullets(figure.description.split("\n")).html if figure else "",
        "width": scene.width,
        "height": scene.height,
        "inView": in_view.x if in_view else 0,
    }


def _work(work: Work) -> Json:
    """The key is hashed, since it is long and may hold an answer."""
    return {"key": sha256(work.key.encode()).hexdigest()[:16], "data": work.data}

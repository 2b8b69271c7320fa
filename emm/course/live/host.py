"""What runs in a page's worker: a session for each activity that the reader touches."""

import ast
import json
from typing import Any

from emm.activities.predict import Prediction
from emm.activities.session import Json, Session
from emm.course.live.practice import Linked, address
from emm.errors import TreeError
from emm.prose import sentence


class Host:
    def __init__(self) -> None:
        self.sessions: dict[int, Session] = {}

    def answer(self, request: str) -> str:
        """The screen that follows a request from `page.js`, or why its activity cannot start."""
        asked = json.loads(request)
        number = asked["number"]
        try:
            if number not in self.sessions:
                self.sessions[number] = _start(asked["start"])
        except TreeError as error:
            return json.dumps({"number": number, "refusal": sentence(str(error))})
        except Exception as error:  # the notebook's own code
            refusal = f"Its code raised {type(error).__name__}: {error}."
            return json.dumps({"number": number, "refusal": refusal})
        session = self.sessions[number]
        if "message" in asked:
            _pass_on(asked["message"], session)
        reply = {"number": number, "screen": session.json}
        if isinstance(session.activity, Linked):
            reply["address"] = address(session.activity.seed)
        return json.dumps(reply)


def gist(screen: Json) -> list[str]:
    """What a screen asks, in words."""
    return [screen["prompt"], screen["figure"]["words"]]


def _start(start: Json) -> Session:
    if "query" in start:
        return Session(Linked(start["query"]))
    if "prediction" in start:
        return Session(Prediction.from_recipe(**start["prediction"]))
    session: Session = _value_of(start["code"]).session
    if gist(session.json) != start["gist"]:
        raise TreeError("its code gives something else here than the page shows")
    return session


def _value_of(code: str) -> Any:
    """Run the notebook's code as a cell is run: its last line gives the value."""
    *earlier, last = map(ast.unparse, ast.parse(code).body)
    names = {"__name__": "__main__"}
    exec("\n".join(earlier), names)
    return eval(last, names)


def _pass_on(message: Json, session: Session) -> None:
    """What was typed while Python loaded must not become the answer to another question."""
    prompt = session.screen.prompt.html
    is_setting = any(control.name == message["name"] for control in session.screen.settings)
    if is_setting or message.get("prompt", prompt) == prompt:
        session.receive(message)
    else:
        session.answered = message["id"]

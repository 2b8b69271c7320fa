"""What a live site adds to the static one: activities that work, and the practice page."""

import json
import re
from copy import deepcopy
from functools import partial
from itertools import product

from nbformat.v4 import new_output

from emm.activities.answer import Seed
from emm.activities.session import Json, Session
from emm.course.live import lite
from emm.course.live.bundle import Bundle
from emm.course.live.host import gist
from emm.course.live.practice import FIRST, Linked, address
from emm.course.live.recording import record
from emm.course.live.slicing import needed
from emm.course.notebooks import Notebook, is_run
from emm.course.solutions import CODE_PROMPT
from emm.exercises.kinds import LEVELS, OFFERED
from emm.output.folders import Files
from emm.output.pages import macro, page, widget_file
from emm.widget.view import STEPS

DRAWN_AHEAD = 10  # of each kind and level, this many questions show before Python has loaded
STILL = re.compile('<div class="emm-still"><p><em>.*?</em></p>')  # as `still.html` begins
EXERCISE = re.compile(rf"\bcheck_function\(|# Your code goes here|{re.escape(CODE_PROMPT)}")
_html = partial(macro, "live.html")


class LivePages:
    def __init__(self, bundle: Bundle, given: Files) -> None:
        self.bundle = bundle
        self.given = given  # the files that go with the notebooks

    @property
    def files(self) -> dict[str, bytes]:
        """What the pages made so far may fetch."""
        return self.bundle.store.files

    def notebook(self, stem: str, notebook: Notebook) -> Notebook:
        """A copy in which activities replace their stills, and exercises link to the lab."""
        notebook = deepcopy(notebook)
        lab = lite.address(f"{stem}.ipynb")
        if any(_stills(cell) for cell in notebook.cells):
            code = []
            for cell, records in zip(notebook.cells, record(notebook, self.given)):
                if is_run(cell):
                    code.append(cell.source)
                    _bring_alive(cell, records, code, lab)
        for cell in notebook.cells:
            if cell.cell_type == "code" and EXERCISE.search(cell.source):
                cell.outputs.append(new_output("display_data", {"text/html": _html("code", lab)}))
        return notebook

    def body(self, stem: str, static: str) -> str:
        """A page's body, with what runs its activities. If it has none, it loads nothing."""
        body = static + _html("notebook", lite.address(f"{stem}.ipynb"))
        return body + self._starter() if "<div data-activity" in static else body

    def practice(self) -> str:
        """The practice page. The first screens that it may fetch are added to `files`."""
        seeds = product(range(1, DRAWN_AHEAD + 1), OFFERED, LEVELS)
        queries = [address(Seed(*seed)) for seed in seeds]
        screens = {}
        for number, query in enumerate(queries):
            screens[f"{number}.json"] = json.dumps(Session(Linked(query)).json).encode()
        folder = self.bundle.store.add_folder(screens)
        ahead = {"folder": folder, "queries": queries, "first": FIRST}
        return page("Practice", _html("practice", ahead) + self._starter())

    def _starter(self) -> str:
        style = widget_file("activity.css")
        return _html("starter", style, f"./{self.bundle.script}", self.bundle.runtime)


def _stills(cell: Notebook) -> list[Notebook]:
    outputs = cell.get("outputs", [])
    return [one for one in outputs if STILL.search(one.get("data", {}).get("text/html", ""))]


def _bring_alive(cell: Notebook, records: list[Json], code: list[str], lab: str) -> None:
    """A prediction starts from its recipe, and any other activity from the code that it needs."""
    stills = _stills(cell)
    if len(stills) != len(records):
        return  # it depends on a solution
    for still, recorded in zip(stills, records):
        if STEPS in still.metadata:
            continue  # its slides need no Python
        if recorded["prediction"]:
            start = {"prediction": recorded["prediction"]}
        elif still is stills[-1] and needed(code):
            start = {"code": needed(code), "gist": gist(recorded["screen"])}
        else:
            continue  # only a plain last line can be run again
        data = {"start": start, "screen": recorded["screen"]}
        without_script = STILL.sub("<div>", still.data["text/html"])
        still.data["text/html"] = _html("activity", data, without_script, lab)

"""An activity on a bare page, with the real JavaScript and stylesheet and no Jupyter."""

from importlib.resources import files

ADDRESS = "http://localhost/activity/"  # answered here, with no server; storage needs an origin
PAGE = """<!DOCTYPE html><html lang="en" style="color-scheme: light dark"><title>Activity</title>
<meta charset="utf-8"><link rel="stylesheet" href="activity.css"><main><div></div></main>
<script type="module">
import { View } from "./activity.js";
const draw = async (message) => view.draw(await window.python(message));
const view = new View(document.querySelector("main div"), draw);
draw(null);
</script></html>"""


class Hosted:
    def __init__(self, page, view):
        self.page = page
        page.set_default_timeout(20_000)
        page.route(f"{ADDRESS}*", self._serve)
        page.expose_function("python", self._answer)
        self.restart(view)

    def restart(self, view):
        """Load the page again with a new activity, as after a restart of the kernel."""
        self.session = view.session
        self.page.goto(ADDRESS)
        self.page.wait_for_selector(".emm-control", state="attached")
        self.settle()

    def settle(self):
        self.page.wait_for_selector(".emm:not(.emm-busy)")

    def __getitem__(self, label):
        return self.page.get_by_label(label, exact=True)

    def says(self, text):
        self.page.get_by_role("status").filter(has_text=text).wait_for()

    def _answer(self, message):
        if message:
            self.session.receive(message)
        return self.session.json

    def _serve(self, route):
        if name := route.request.url.removeprefix(ADDRESS):
            route.fulfill(path=str(files("emm.widget") / name))
        else:
            route.fulfill(body=PAGE, content_type="text/html")

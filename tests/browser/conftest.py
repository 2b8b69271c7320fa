"""Chromium, and a real JupyterLab started by `emm lab`."""

import json
import os
import subprocess
import sys
import time

import pytest
from chromium import browser, violations
from hosting import Hosted

SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # keep every cell in the page
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.set_default_timeout(60_000)
    yield page
    page.close()


@pytest.fixture
def host(browser):
    """A function that puts an activity on a bare page: much quicker than JupyterLab."""
    pages = []

    def host(view, width=1000, dark=False):
        scheme, size = "dark" if dark else "light", {"width": width, "height": 800}
        pages.append(browser.new_page(viewport=size, color_scheme=scheme, has_touch=True))
        return Hosted(pages[-1], view)

    yield host
    for page in pages:
        page.close()


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    """The address and token of JupyterLab, serving a scratch copy of the course."""
    home = tmp_path_factory.mktemp("lab")
    for name, settings in SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(settings))
    folders = "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR"
    env = os.environ | dict.fromkeys(folders, str(home))
    env["JUPYTERLAB_SETTINGS_DIR"] = str(home / "settings")
    command = [sys.executable, "-m", "emm", "lab", "--folder", home / "course", "--no-browser"]
    command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    with (home / "log").open("w") as log:
        process = subprocess.Popen(command, env=env, stdout=log, stderr=log)
    try:
        for _ in range(600):
            if "is running at" in (home / "log").read_text() or process.poll() is not None:
                break
            time.sleep(0.1)
        time.sleep(0.5)
        records = list(home.glob("jpserver-*.json"))
        assert records, (home / "log").read_text()
        yield json.loads(records[0].read_text())
    finally:
        process.terminate()
        process.wait()


class Lab:
    def __init__(self, page, server):
        self.page, self.server = page, server

    def open(self, name):
        self.page.goto(f"{self.server['url']}lab/tree/{name}?reset&token={self.server['token']}")
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'")
        self.page.wait_for_selector(".jp-RenderedMarkdown h1")

    def command(self, name, **args):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, args])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.page.wait_for_function("!document.body.innerText.includes('Loading widget')")

    def restart(self):
        self.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")

    def cell(self, code):
        return self.page.locator(".jp-CodeCell", has_text=code).first


@pytest.fixture
def lab(page, server):
    yield Lab(page, server)
    page.evaluate("async () => { await jupyterapp.serviceManager.sessions.shutdownAll() }")

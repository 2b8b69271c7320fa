"""A real JupyterLab: a server started by `emm lab`, and a page that shows it."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # keep every cell in the page
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
CLOSE_EVERYTHING = """async () => {
    for (const widget of [...jupyterapp.shell.widgets("main")]) {
        if (widget.context) widget.dispose();
    }
    await jupyterapp.serviceManager.sessions.shutdownAll();
    localStorage.clear();
}"""


@contextmanager
def serving(home):
    """Serve a scratch copy of the course, and give what JupyterLab records of its server."""
    for name, settings in SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(settings))
    folders = "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR"
    env = os.environ | dict.fromkeys(folders, str(home))
    env["JUPYTERLAB_SETTINGS_DIR"] = str(home / "settings")
    if env.pop("PYTHONDONTWRITEBYTECODE", None):  # or each kernel would compile every library
        env["PYTHONPYCACHEPREFIX"] = str(home / "bytecode")
    command = [sys.executable, "-m", "emm", "lab", "--folder", home / "course", "--no-browser"]
    command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    log = home / "log"
    with log.open("w") as file:
        process = subprocess.Popen(command, env=env, stdout=file, stderr=file)
    try:
        for _ in range(1200):
            if "To access the server" in log.read_text() or process.poll() is not None:
                break
            time.sleep(0.1)
        records = list(home.glob("jpserver-*.json"))
        assert records, log.read_text()
        yield json.loads(records[0].read_text()) | {"log": log}
    finally:
        process.terminate()
        process.wait()


class Lab:
    """Loading JupyterLab costs more than running a notebook, so tests share one page."""

    def __init__(self, page, server):
        self.page, self.server = page, server
        page.set_default_timeout(120_000)
        self._load("lab")

    def open(self, name):
        self.command("docmanager:open", path=name)
        self._wait_for_the_notebook()

    def reload(self, name):
        self._load(f"lab/tree/{name}")
        self._wait_for_the_notebook()

    def close_everything(self):
        self.page.evaluate(CLOSE_EVERYTHING)

    def command(self, name, **args):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, args])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.page.get_by_text("Loading widget").first.wait_for(state="detached")

    def restart(self):
        self.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")

    def catch_up(self):
        """Wait until the kernel has dealt with all that it was sent."""
        self.page.evaluate(f"async () => {{ await {KERNEL}.requestExecute({{code: ''}}).done }}")

    def cell(self, code):
        return self.page.locator(".jp-CodeCell", has_text=code).first

    @contextmanager
    def in_the_dark(self):
        self._change_theme("JupyterLab Dark")
        try:
            yield
        finally:
            self._change_theme("JupyterLab Light")

    def _change_theme(self, theme):
        self.command("apputils:change-theme", theme=theme)
        self.page.wait_for_selector(f"body[data-jp-theme-name='{theme}']", state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def _load(self, path):
        self.page.goto(f"{self.server['url']}{path}?reset&token={self.server['token']}")
        self.page.wait_for_function("'jupyterapp' in window", polling=100)
        self.page.evaluate("async () => { await jupyterapp.restored }")

    def _wait_for_the_notebook(self):
        self.page.wait_for_function(f"{KERNEL}?.status === 'idle'", polling=100)
        self.page.wait_for_selector(".jp-RenderedMarkdown h1")

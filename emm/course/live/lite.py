"""The students' notebooks in JupyterLite: JupyterLab, with Python inside the browser."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.parse import quote

from emm.course.live import runtime
from emm.course.live.runtime import Wheel
from emm.errors import TreeError
from emm.files import write_file
from emm.markup import TEMPLATES

LOCK = "pyodide-lock.json"
FOR_INSTALLING = ("README.md", "environment.yml")  # in the students' folder, beside the wheel
KERNEL_WHEELS = ("ipykernel", "piplite", "pyodide_kernel")  # these come with JupyterLite's kernel
EPOCH = 1_704_067_200  # the date of every file, so that the same input gives the same bytes
# Cached settings would name files that a new release has taken away, so the page always asks.
REVALIDATE = """<script>{
  const fetch = window.fetch;
  window.fetch = (resource, options) => fetch(resource, { cache: "no-cache", ...options });
}</script>"""


def address(notebook: str) -> str:
    """Where a notebook opens, from the top of the site.

    >>> address("week 1.ipynb")
    'lab/lab/index.html?path=week%201.ipynb'
    """
    return f"lab/lab/index.html?path={quote(notebook)}"


def lab(handout: dict[str, str | bytes]) -> dict[str, str | bytes]:
    """The files of `lab/`, given those of the students' folder."""
    given = {name: _encoded(content) for name, content in handout.items()}
    emm_wheel = next(name for name in given if name.startswith("emm_course-"))
    wheels = runtime.wheels() | _kernel_wheels()
    wheels["emm-course"] = Wheel(emm_wheel, given.pop(emm_wheel), [], ["emm"])
    python, kernel = _python(runtime.pyodide(), wheels)
    contents = {name: data for name, data in given.items() if name not in FOR_INSTALLING}
    files = _build(contents, kernel, wheels["anywidget"]) | python
    files["lab/index.html"] = _with_note(files["lab/index.html"].decode()).encode()
    return {f"lab/{name}": data for name, data in files.items()}


def _encoded(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def _folder_for(*contents: bytes) -> str:
    """A name that changes with the contents, so that no cache can mix two releases."""
    return sha256(b"".join(contents)).hexdigest()[:12]


def _extension(package: str) -> Path:
    """The folder of the JupyterLab extension that came with an installed package."""
    installed = distribution(package)
    manifests = (f for f in installed.files or [] if "labextensions" in f.parts)
    style = next(file for file in manifests if file.match("static/style.js"))
    return Path(str(installed.locate_file(style))).resolve().parents[1]


def _kernel_wheels() -> dict[str, Wheel]:
    folder = _extension("jupyterlite-pyodide-kernel") / "static" / "pypi"
    paths = {name: next(folder.glob(f"{name}-*.whl")) for name in KERNEL_WHEELS}
    return {
        name.replace("_", "-"): Wheel(path.name, path.read_bytes(), [], [name])
        for name, path in paths.items()
    }


def _python(
    pyodide: Mapping[str, bytes], wheels: Mapping[str, Wheel]
) -> tuple[dict[str, bytes], dict[str, Any]]:
    """Pyodide with a lock file of just these wheels, and the kernel's settings to load them all."""
    home = f"python/{_folder_for(*pyodide.values())}"
    files = {f"{home}/{name}": data for name, data in pyodide.items() if name != LOCK}
    packages = {}
    for name, wheel in sorted(wheels.items()):
        path = f"{_folder_for(wheel.data)}/{wheel.filename}"
        files[f"python/{path}"] = wheel.data
        packages[name] = {
            "name": name,
            "version": wheel.filename.split("-")[1],
            "file_name": f"../{path}",
            "sha256": sha256(wheel.data).hexdigest(),
            "depends": wheel.depends,
            "imports": wheel.imports,
            "install_dir": "site",
            "package_type": "package",
        }
    info = json.loads(pyodide[LOCK])["info"]
    lock = json.dumps({"info": info, "packages": packages}).encode()
    lock_path = f"python/{_folder_for(lock)}/{LOCK}"
    major, minor, _ = info["python"].split(".")
    startup = f"/lib/python{major}.{minor}/site-packages/emm/course/live/assets/startup.ipy"
    return files | {lock_path: lock}, {
        "pyodideUrl": f"./{home}/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "lockFileURL": lock_path,
            "packages": list(packages),
            "env": {"PYTHONSTARTUP": startup},
        },
    }


def _build(
    contents: Mapping[str, bytes], kernel: Mapping[str, Any], anywidget: Wheel
) -> dict[str, bytes]:
    """What `jupyter lite build` makes of these files and these settings for the kernel."""
    extensions = map(_extension, ("jupyterlite-pyodide-kernel", "jupyterlab-widgets"))
    build = {
        "apps": ["lab"],
        "contents": ["files"],
        "ignore_contents": [],
        "federated_extensions": [*map(str, extensions), anywidget.filename],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": "built",
        "source_date_epoch": EPOCH,
    }
    page = {
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }
    inputs = {f"files/{name}": data for name, data in contents.items()} | {
        anywidget.filename: anywidget.data,  # so that its JavaScript matches its Python
        "jupyter_lite_config.json": json.dumps({"LiteBuildConfig": build}).encode(),
        "jupyter-lite.json": json.dumps({"jupyter-config-data": page}).encode(),
    }
    with tempfile.TemporaryDirectory() as scratch:
        for name, data in inputs.items():
            write_file(Path(scratch, name), data)
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        run = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
        if run.returncode:
            raise TreeError(f"JupyterLite could not be built:\n{run.stderr[-2000:]}")
        built = Path(scratch, "built")
        for listing in built.glob("api/contents/**/all.json"):
            _sort(listing)
        paths = sorted(path for path in built.rglob("*") if path.is_file())
        return {path.relative_to(built).as_posix(): path.read_bytes() for path in paths}


def _sort(listing: Path) -> None:
    """Put a folder's listing in order of name. It comes in whatever order the disk gave."""
    folder = json.loads(listing.read_bytes())
    folder["content"].sort(key=lambda entry: entry["name"])
    write_file(listing, json.dumps(folder))


def _with_note(page: str) -> str:
    """JupyterLite's page, with the note on where work is kept."""
    note = TEMPLATES.get_template("lab-note.html").render()
    return page.replace("</title>", f"</title>{REVALIDATE}").replace("</body>", f"{note}</body>")

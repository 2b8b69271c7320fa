"""The files that run a live page: scripts, Pyodide, and Python's modules in archives.

Each lies in a folder named for its content, so a browser never mixes two releases.
"""

import subprocess
import tempfile
from collections.abc import Mapping
from hashlib import sha256
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from emm.activities.session import Json
from emm.course.live import runtime
from emm.errors import TreeError
from emm.output.folders import zipped
from emm.output.wheel import wheel

Files = dict[str, bytes]
STDLIB = "python_stdlib.zip"
SCRIPTS = ["activity.js", "page.js", "worker.js"]
AT_START = ["jinja2", "markupsafe"]  # what `import emm` needs
LATER = ["numpy", "networkx", "tqdm", "charset-normalizer"]


class Bundle(NamedTuple):
    files: Files  # by their paths in the site
    script: str  # the path of `page.js`
    python: Json  # the `Runtime` of `worker.js`


def bundle(given: Mapping[str, bytes]) -> Bundle:
    """Python starts with what practice needs. Anything else is fetched when it is imported."""
    site: Files = {}
    pyodide, wheels = runtime.pyodide(), runtime.wheels()
    libraries = _unzipped(wheel()[1])
    for name in AT_START:
        libraries |= _unzipped(wheels[name].data)
    stdlib = _unzipped(pyodide[STDLIB])
    first = _at_start(stdlib | libraries, _bytecode(pyodide, libraries))
    started = set(map(_top, first))
    rest = {name: data for name, data in stdlib.items() if _top(name) not in started}

    later = dict.fromkeys(sorted(map(_top, rest)), _add_one(site, "stdlib.zip", zipped(rest)))
    for name, one in wheels.items():
        if name in LATER:
            later |= dict.fromkeys(one.imports, _add_one(site, one.filename, one.data))
    core = {name: data for name, data in pyodide.items() if name != STDLIB}
    start = zipped(first)
    python = {
        "pyodide": add_folder(site, core),
        "start": _add_one(site, "start.zip", start),
        "bytes": len(start) + len(core["pyodide.asm.wasm"]),
        "later": later,
        "given": list(given),
    }
    scripts = {name: (files("emm.widget") / name).read_bytes() for name in SCRIPTS}
    return Bundle(site, f"{add_folder(site, scripts)}page.js", python)


def add_folder(site: Files, content: Files) -> str:
    """Put files in a folder of the site that is named for them, and give its path."""
    digest = sha256()
    for name, data in sorted(content.items()):
        digest.update(name.encode() + sha256(data).digest())
    folder = f"live/{digest.hexdigest()[:12]}/"
    site |= {folder + name: data for name, data in content.items()}
    return folder


def _add_one(site: Files, name: str, data: bytes) -> str:
    return add_folder(site, {name: data}) + name


def _at_start(sources: Files, bytecode: Files) -> Files:
    """Each package that was imported, whole, with bytecode in place of what was compiled."""
    packages = set(map(_top, bytecode))
    return bytecode | {
        name: data
        for name, data in sources.items()
        if _top(name) in packages and f"{name}c" not in bytecode
    }


def _bytecode(pyodide: Files, libraries: Files) -> Files:
    here = files("emm.course.live")
    inputs = pyodide | {
        "libraries.zip": zipped(libraries),
        "compile.py": (here / "compile.py").read_bytes(),
        "compile.mjs": (here / "assets" / "compile.js").read_bytes(),
    }
    with tempfile.TemporaryDirectory() as scratch:
        for name, data in inputs.items():
            Path(scratch, name).write_bytes(data)
        try:
            subprocess.run(["node", "compile.mjs"], cwd=scratch, capture_output=True, check=True)
        except FileNotFoundError:
            raise TreeError("a live site needs node; install Node.js, and try again") from None
        except subprocess.CalledProcessError as error:
            said = error.stderr.decode(errors="replace")[-1500:]
            raise TreeError(f"node could not run Pyodide. It said:\n{said}") from None
        compiled = Path(scratch, "compiled")
        paths = sorted(compiled.rglob("*.pyc"))
        return {path.relative_to(compiled).as_posix(): path.read_bytes() for path in paths}


def _unzipped(data: bytes) -> Files:
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _top(path: str) -> str:
    """The package or module that a file belongs to."""
    return path.partition("/")[0].partition(".")[0]

"""The files that run a live page: scripts, Pyodide, and Python's modules in archives."""

from collections.abc import Iterable
from importlib.resources import files
from typing import NamedTuple

from emm.activities.session import Json
from emm.course.live import building, runtime
from emm.course.live.building import Store
from emm.output.folders import contents, scratch, unzipped, zipped
from emm.output.pages import widget_file
from emm.output.wheel import wheel

STDLIB = "python_stdlib.zip"
SCRIPTS = ["activity.js", "page.js", "worker.js"]
AT_START = ["jinja2", "markupsafe"]  # what `import emm` needs
LATER = ["charset-normalizer", "networkx", "numpy", "tqdm"]


class Bundle(NamedTuple):
    store: Store
    script: str  # the path of `page.js`
    runtime: Json  # as `worker.js` describes it


def bundle(given: Iterable[str]) -> Bundle:
    """Python starts with what practice needs. Anything else is fetched when it is imported.

    `given` names the files that go with the notebooks.
    """
    pyodide = runtime.pyodide()
    wheels = runtime.wheels()
    _, emm = wheel()
    libraries = unzipped(emm)
    for name in AT_START:
        libraries |= unzipped(wheels[name].data)
    stdlib = unzipped(pyodide[STDLIB])
    first = _at_start(stdlib | libraries, _bytecode(pyodide, libraries))
    started = {_package(name) for name in first}
    rest = {name: data for name, data in stdlib.items() if _package(name) not in started}

    store = Store("live")
    later = dict.fromkeys(sorted(map(_package, rest)), store.add("stdlib.zip", zipped(rest)))
    for name in LATER:
        library = wheels[name]
        later |= dict.fromkeys(library.imports, store.add(library.filename, library.data))
    core = {name: data for name, data in pyodide.items() if name != STDLIB}
    start = zipped(first)
    for_worker = {
        "pyodide": store.add_folder(core),
        "start": store.add("start.zip", start),
        "bytes": len(start) + len(core["pyodide.asm.wasm"]),
        "later": later,
        "given": list(given),
    }
    scripts = store.add_folder({name: widget_file(name).encode() for name in SCRIPTS})
    return Bundle(store, f"{scripts}/page.js", for_worker)


def _at_start(sources: dict[str, bytes], bytecode: dict[str, bytes]) -> dict[str, bytes]:
    """Each package that was imported, whole, with bytecode in place of what was compiled."""
    packages = {_package(name) for name in bytecode}
    return bytecode | {
        name: data
        for name, data in sources.items()
        if _package(name) in packages and f"{name}c" not in bytecode
    }


def _bytecode(pyodide: dict[str, bytes], libraries: dict[str, bytes]) -> dict[str, bytes]:
    """A .pyc file for each module that practice imports."""
    here = files("emm.course.live")
    inputs = pyodide | {
        "libraries.zip": zipped(libraries),
        "compile.py": (here / "compile.py").read_bytes(),
        "compile.mjs": (here / "assets" / "compile.js").read_bytes(),
    }
    with scratch(inputs) as folder:
        failure = "node could not run Pyodide; check that Node.js is installed"
        building.run(["node", "compile.mjs"], folder, failure)
        return contents(folder / "compiled")


def _package(path: str) -> str:
    """The top-level package or module that a file belongs to."""
    return path.partition("/")[0].partition(".")[0]

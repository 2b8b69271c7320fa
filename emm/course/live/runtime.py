"""Pyodide and the wheels that run on it: pinned, checked against their hashes, and cached."""

import io
import json
import re
import shutil
import sys
import tarfile
import tempfile
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from platformdirs import user_cache_path

from emm.course.live import building
from emm.errors import TreeError
from emm.files import write_file
from emm.output.folders import digest_of
from emm.prose import counted

PINS = Path(__file__).parent / "assets" / "pins.json"
RUNTIME = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
PYTHON = "3.14"  # the one in the pinned Pyodide
BUILD_TOOLS = "jupyterlite_core", "jupyterlite_pyodide_kernel", "pip"  # the `live` extra
DOWNLOAD_SECONDS = 900


class Wheel(NamedTuple):
    filename: str
    data: bytes
    depends: Sequence[str] = ()  # the projects that it needs under Pyodide

    @property
    def imports(self) -> list[str]:
        """The names that import it."""
        with ZipFile(io.BytesIO(self.data)) as archive:
            tops = {name.partition("/")[0].removesuffix(".py") for name in archive.namelist()}
        return sorted(name for name in tops if name.isidentifier())


def prepare() -> None:
    """Fill the cache, or refuse now if a live site could not be built."""
    if not all(map(find_spec, BUILD_TOOLS)):
        raise TreeError(
            "--live needs the build tools in the `live` extra. In emm's source folder, "
            "put this in front of your command: uv run --isolated --extra live"
        )
    pyodide()
    wheels()


def pyodide() -> dict[str, bytes]:
    """The runtime's files, by name."""
    pin = json.loads(PINS.read_bytes())["pyodide"]
    archive = _cached({pin["filename"]: pin["sha256"]}, npm_pack)[pin["filename"]]
    with tarfile.open(fileobj=io.BytesIO(archive)) as package:
        files = {member.name: package.extractfile(member) for member in package}
        contents = {name: file.read() for name, file in files.items() if file}
    return {name: contents[f"package/{name}"] for name in RUNTIME}


def wheels() -> dict[str, Wheel]:
    """Every pinned wheel, by its project's normalised name."""
    pins = json.loads(PINS.read_bytes())["wheels"]
    files = _cached({pin["filename"]: pin["sha256"] for pin in pins.values()}, pip_download)
    return {
        project: Wheel(pin["filename"], files[pin["filename"]], pin["depends"])
        for project, pin in pins.items()
    }


def npm_pack(filenames: list[str], folder: Path) -> None:
    """Download archives with names like pyodide-1.0.0.tgz."""
    npm = shutil.which("npm")
    if npm is None:
        raise TreeError("--live fetches Pyodide with npm, which was not found; install Node.js")
    packages = [re.sub(r"(.+)-(.+)\.tgz", r"\1@\2", name) for name in filenames]
    _download("npm", [npm, "pack", "--ignore-scripts", *packages], folder)


def pip_download(filenames: list[str], folder: Path) -> None:
    """Download wheels, each for the platform in its name."""
    by_platform: dict[str, list[str]] = {}
    for name in filenames:
        project, version, *_, platform = name.removesuffix(".whl").split("-")
        by_platform.setdefault(platform, []).append(f"{project}=={version}")
    for platform, requirements in by_platform.items():
        pip_download_for(platform, requirements, folder)


def pip_download_for(platform: str, requirements: list[str], folder: Path) -> None:
    """Download the wheels that meet these requirements on one platform."""
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    command += ["--python-version", PYTHON, "--platform", platform, *requirements]
    _download("pip", command, folder)


def _download(client: str, command: list[str], folder: Path) -> None:
    failure = f"{client} could not download what --live needs; check your connection and try again"
    building.run(command, folder, failure, DOWNLOAD_SECONDS)


def _cached(hashes: dict[str, str], fetch: Callable[[list[str], Path], None]) -> dict[str, bytes]:
    """The files with these names and hashes. Those that the cache lacks are fetched into it."""
    cache = user_cache_path("emm", appauthor=False)
    missing = [name for name, digest in hashes.items() if not _matches(cache / name, digest)]
    if missing:
        print(f"Downloading {counted(len(missing), 'file')} to {cache}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            fetch(missing, Path(scratch))
            for name in missing:
                path = Path(scratch, name)
                if not path.is_file():
                    raise TreeError(f"{name} did not arrive; check your npm and pip settings")
                if not _matches(path, hashes[name]):
                    raise TreeError(
                        f"{name} does not match its pinned hash, so it was not used; "
                        "try again, or check the mirror or proxy that it came through"
                    )
                write_file(cache / name, path.read_bytes())
    return {name: (cache / name).read_bytes() for name in hashes}


def _matches(path: Path, digest: str) -> bool:
    return path.is_file() and digest_of(path) == digest

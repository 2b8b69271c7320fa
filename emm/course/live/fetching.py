"""In a page's worker, a library is downloaded by the first `import` that asks for it."""

import sys
from collections.abc import Callable
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from site import getsitepackages
from typing import Any
from zipfile import ZipFile

from emm.errors import TreeError


class Fetcher:
    """The last finder that `import` tries. `download` gives a JavaScript buffer, or nothing."""

    def __init__(self, archives: dict[str, str], download: Callable[[str, str], Any]) -> None:
        self.archives = archives  # the path of the one that holds each module
        self.download = download

    def install(self) -> None:
        sys.meta_path.append(self)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self.archives:
            return None
        buffer = self.download(name, self.archives[name])
        if buffer is None:
            raise TreeError(f"could not download {name}; check your connection, and try again")
        ZipFile(BytesIO(buffer.to_bytes())).extractall(getsitepackages()[0])
        invalidate_caches()
        return PathFinder.find_spec(name)

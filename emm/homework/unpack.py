"""Reading the files in a folder or zip. Nothing is extracted to disk, and sizes are capped."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

MAX_FILE = 20 * 2**20
MAX_TOTAL = 2 * 2**30
MAX_FILES = 50_000
MAX_NESTING = 2  # a course site's zip, and a student's own zip inside it
BROKEN = OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error


class File(NamedTuple):
    name: str
    data: bytes = b""
    fault: str = ""  # why it was not read


class Unpacker:
    def __init__(self) -> None:
        self.bytes_left = MAX_TOTAL
        self.files_left = MAX_FILES

    def files(self, source: Path) -> Iterator[File]:
        """Every file at or below `source`, but for hidden ones. Names start with its name."""
        for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
            below = path.relative_to(source)
            if path.is_file() and not _hidden(below.as_posix()):
                name = Path(source.resolve().name, below).as_posix()
                yield from self._file(name, partial(path.open, "rb"), path.stat().st_size, 0)

    def _file(
        self, name: str, open: Callable[[], IO[Any]], size: int, nesting: int
    ) -> Iterator[File]:
        is_zip = name.lower().endswith(".zip") and nesting < MAX_NESTING
        self.files_left -= 1
        try:
            if is_zip and nesting == 0:  # a whole class's, so it may be large
                with open() as file:
                    yield from self._zip(name, file, nesting)
            elif size > MAX_FILE:
                yield File(name, fault=f"too large: the limit is {MAX_FILE >> 20} MB")
            elif size > self.bytes_left:
                yield File(name, fault=f"too large: it takes the total past {MAX_TOTAL >> 30} GB")
            else:
                self.bytes_left -= size
                with open() as file:
                    data = file.read(size)
                if is_zip:
                    yield from self._zip(name, io.BytesIO(data), nesting)
                else:
                    yield File(name, data)
        except BROKEN as error:
            yield File(name, fault=f"corrupt or locked ({type(error).__name__})")

    def _zip(self, name: str, file: IO[bytes], nesting: int) -> Iterator[File]:
        with zipfile.ZipFile(file) as archive:
            shown = [entry for entry in archive.infolist() if not _hidden(entry.filename)]
            entries = [entry for entry in shown if not entry.filename.endswith("/")]
            if len(entries) > self.files_left:
                yield File(name, fault=f"too large: it takes the total past {MAX_FILES:,} files")
                return
            for entry in entries:
                inner = f"{name}/" + entry.filename.replace("\\", "/")
                if entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    open = partial(archive.open, entry)
                    yield from self._file(inner, open, entry.file_size, nesting + 1)
                else:  # Python unpacks the other methods without a limit
                    advice = "zip it again in the ordinary way"
                    yield File(inner, fault=f"corrupt, or its compression is unusual; {advice}")


def _hidden(name: str) -> bool:
    """Whether a system keeps this file for itself. Moodle writes a missing first name as ". "."""
    parts = PurePosixPath(name).parts
    return any(part == "__MACOSX" or re.match(r"\.[^. ]", part) for part in parts)

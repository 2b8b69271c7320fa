"""What the live pages and JupyterLite are both built with."""

import subprocess
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from emm.errors import TreeError
from emm.output.folders import under

LINES_QUOTED = 20  # from the end of what a failed program said


def run(command: list[str], folder: Path, failure: str, timeout: float | None = None) -> None:
    """Run a program in a folder, or refuse with `failure` and what went wrong."""
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, errors="replace", timeout=timeout
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise TreeError(f"{failure}: {error}") from None
    if done.returncode:
        said = done.stderr.splitlines()[-LINES_QUOTED:]
        raise TreeError("\n    ".join([f"{failure}. It said:", *said]))


class Store:
    """Files in folders that are named for their content, so that no cache can mix two releases."""

    def __init__(self, home: str) -> None:
        self.home = home
        self.files: dict[str, bytes] = {}

    def add_folder(self, files: Mapping[str, bytes]) -> str:
        """Keep these files side by side, and give the path of their folder."""
        digest = sha256()
        for name, data in sorted(files.items()):
            digest.update(name.encode() + sha256(data).digest())
        folder = f"{self.home}/{digest.hexdigest()[:12]}"
        self.files |= under(folder, files)
        return folder

    def add(self, name: str, data: bytes) -> str:
        """Keep one file, and give its path."""
        return f"{self.add_folder({name: data})}/{name}"

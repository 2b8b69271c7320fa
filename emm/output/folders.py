"""Output folders and archives, replaced whole or not at all."""

import io
import json
import re
import secrets
import shutil
import zipfile
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from emm.errors import TreeError
from emm.files import write_file, writing

MANIFEST = ".emm-files.json"
LITTER = re.compile(
    r"\.DS_Store|\._.*|\.localized|Icon\r|Thumbs\.db|desktop\.ini|\.directory", re.I
)
Files = Mapping[str, str | bytes]  # contents, by relative path


def check_ours(folder: Path, kind: str) -> dict[str, str]:
    """The files that we wrote in a folder. Refuse if replacing them could lose anyone's work."""
    with writing(folder):
        if _aside(folder).exists() and not folder.exists():
            _aside(folder).rename(folder)  # a run was killed in the middle of the swap
        if not folder.exists() or (folder.is_dir() and _is_empty(folder)):
            return {}
    try:
        ours: dict[str, str] = json.loads((folder / MANIFEST).read_bytes())[kind]
    except (OSError, ValueError, KeyError, TypeError):
        raise TreeError(f"{folder}: this was not made by emm {kind}; name a new folder") from None
    for name, digest in ours.items():
        if (folder / name).is_file() and sha256((folder / name).read_bytes()).hexdigest() != digest:
            raise TreeError(f"{folder / name}: this has been edited; move it, or name a new folder")
    return ours


def publish(folder: Path, kind: str, files: Files) -> None:
    """Build the new folder beside the old, then swap them. Files that others added are kept."""
    folder = folder.resolve()
    ours = check_ours(folder, kind)
    draft, aside = folder.with_name(f".{folder.name}.{secrets.token_hex(4)}.draft"), _aside(folder)

    def replaced(parent: str, names: list[str]) -> list[str]:
        return [name for name in names if Path(parent, name).relative_to(folder).as_posix() in ours]

    with writing(folder):
        try:
            if folder.exists():
                shutil.copytree(folder, draft, symlinks=True, ignore=replaced)
            for name, content in files.items():
                if (draft / name).exists():
                    raise TreeError(
                        f"{folder / name}: emm did not write this; move it out of the way"
                    )
                write_file(draft / name, content)
            digests = {name: sha256((draft / name).read_bytes()).hexdigest() for name in files}
            write_file(draft / MANIFEST, json.dumps({kind: digests}, indent=1, sort_keys=True))
            if folder.exists():
                shutil.rmtree(aside, ignore_errors=True)
                folder.rename(aside)
            draft.rename(folder)
        finally:
            if aside.exists() and not folder.exists():
                aside.rename(folder)
            for leftover in draft, aside:
                shutil.rmtree(leftover, ignore_errors=True)


def _is_empty(folder: Path) -> bool:
    """Whether a folder holds nothing but what a file browser leaves in any that it shows."""
    return all(LITTER.fullmatch(path.name) for path in folder.iterdir())


def _aside(folder: Path) -> Path:
    return folder.resolve().parent / f".{folder.resolve().name}.previous"


def zipped(files: Files) -> bytes:
    """A zip whose bytes depend on its contents alone. Scripts in it are executable."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the mode counts
            entry.external_attr = (0o100755 if content[:2] == "#!" else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()

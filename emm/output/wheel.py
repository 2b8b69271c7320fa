"""The installed package, packed up again for students and autograders.

It needs no checkout, build tool or network, and leaves out the solved notebooks.
"""

from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path

from emm.output.folders import zipped

PACKAGE = Path(__file__).parents[1]
DISTRIBUTION = "emm-course"
CONTENTS = ["**/*.py", "**/assets/*", "templates/*", "widget/*.js", "widget/*.css", "py.typed"]
TAG = "py3-none-any"
PYTHON = "python=3.11"  # Binder does not understand a range


def wheel() -> tuple[str, bytes]:
    """The wheel's file name and bytes."""
    installed = distribution(DISTRIBUTION)
    stem = f"emm_course-{installed.version}"
    files = {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes()
        for pattern in CONTENTS
        for path in sorted(PACKAGE.glob(pattern))
    }
    for name in "METADATA", "entry_points.txt", "licenses/LICENSE":
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    about = f"Wheel-Version: 1.0\nGenerator: emm\nRoot-Is-Purelib: true\nTag: {TAG}\n"
    files[f"{stem}.dist-info/WHEEL"] = about.encode()
    record = [
        f"{name},sha256={urlsafe_b64encode(sha256(data).digest()).decode().rstrip('=')},{len(data)}\n"
        for name, data in files.items()
    ]
    files[f"{stem}.dist-info/RECORD"] = "".join([*record, f"{stem}.dist-info/RECORD,,\n"]).encode()
    return f"{stem}-{TAG}.whl", zipped(files)


def environment(wheel_name: str) -> str:
    """A conda environment that installs the wheel from beside it."""
    required = (line.partition(";") for line in distribution(DISTRIBUTION).requires or [])
    needs = [
        PYTHON,
        *(need.strip() for need, _, marker in required if "extra" not in marker),
        "pip",
    ]
    listed = "".join(f"  - {need.replace('matplotlib', 'matplotlib-base')}\n" for need in needs)
    channels = "channels:\n  - conda-forge\n  - nodefaults\n"
    return f"name: emm\n{channels}dependencies:\n{listed}  - pip:\n      - ./{wheel_name}\n"

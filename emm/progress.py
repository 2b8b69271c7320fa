"""The progress bar of a long job."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")
KERNELS = ("ipykernel", "pyodide_kernel")  # where standard error is red, like a failure

if sys.platform == "emscripten":
    tqdm.monitor_interval = 0  # its monitor is a thread, and Python in a browser has none


def progress(items: Iterable[T], doing: str, unit: str) -> "tqdm[T]":
    """The items, with a bar once they have taken two seconds."""
    in_notebook = any(kernel in sys.modules for kernel in KERNELS)
    file = sys.stdout if in_notebook else sys.stderr
    return tqdm(items, doing, unit=f" {unit}", file=file, delay=2, mininterval=1, leave=False)

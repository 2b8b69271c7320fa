"""Reads the manual's examples and runs them, for `test_docs.py` and `scripts/pictures.py`.

A block fenced as    is
python, sh           run, in a folder that it shares with the rest of its page
output               all that the block above it prints; long lines may be wrapped
toml homework.toml   saved under that name, whatever its language
text                 a tree, which must parse
"""

import ast
import io
import os
import re
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import emm
from emm.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(
    r"^```(?P<language>\w+) ?(?P<file>\S*)\n(?P<code>.*?)^```\n"
    r"(?:\n```output\n(?P<output>.*?)^```\n)?"
    r"(?P<below>.*?)(?=^```|\Z)",
    re.DOTALL | re.MULTILINE,
)
# These install, serve or take minutes, so CI and the browser tests run them instead.
RUN_ELSEWHERE = re.compile(r"uv run|pip install|conda |emm lab|emm release|http\.server")


@dataclass(frozen=True)
class Example:
    """A fenced block, with its output, and the prose from there to the next block."""

    language: str
    file: str
    code: str
    output: str
    below: str

    @property
    def pictures(self) -> list[str]:
        """The names of the files in docs/pictures that show what it gives."""
        return re.findall(r"pictures/([\w.-]+)\)", self.below)

    def run(self) -> tuple[str, object]:
        """What it prints, and what a notebook would show for its last line."""
        printed, shown = io.StringIO(), None
        with redirect_stdout(printed), redirect_stderr(printed):
            if self.file:
                Path(self.file).write_text(self.code, "utf-8")
            elif self.language == "text":
                emm.parse(self.code)
            elif self.language == "python":
                shown = run_cell(self.code)
            elif self.language == "sh" and not RUN_ELSEWHERE.search(self.code):
                for command in self.code.splitlines():
                    run_command(command)
        return printed.getvalue(), shown


def examples(page: Path) -> list[Example]:
    return [Example(**block.groupdict("")) for block in EXAMPLE.finditer(page.read_text("utf-8"))]


def run_cell(code: str) -> object:
    """Run Python as a fresh notebook would, and give the value of its last line if it has one."""
    cell, names = ast.parse(code), {"__name__": "__main__"}
    last = ast.Constant(None, lineno=1, col_offset=0)
    if isinstance(cell.body[-1], ast.Expr):
        last = cell.body.pop().value
    with patch.object(sys, "path", [os.getcwd(), *sys.path]):  # to import a file saved above
        exec(compile(cell, "<example>", "exec"), names)
        return eval(compile(ast.Expression(last), "<example>", "eval"), names)


def run_command(command: str) -> None:
    """Run one line of shell. `emm` runs in this process, which is much quicker."""
    program, *arguments = shlex.split(command, comments=True)
    if program == "emm":
        assert main(arguments) == 0, command
    else:
        print(subprocess.check_output(command, shell=True, encoding="utf-8"), end="")

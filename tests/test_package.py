import ast
import subprocess
import sys
import tomllib

from samples import ROOT

LAYERS = [
    "errors", "gc_pause", "progress", "game", "exact", "files", "seeded", "prose", "markup",
    "trees", "devices",
    "algorithms", "formats", "figures", "games", "explanations",
    "exercises", "activities", "widget",
    "output", "homework", "course",
    "__init__", "cli", "__main__",
]  # fmt: skip
UPWARD = {("tree.py", "emm.figures.trees.preview")}  # a notebook asks a tree for its figure


def imported_by(path):
    """The dotted name of everything that a file imports."""
    for statement in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            yield from (f"{statement.module}.{alias.name}" for alias in statement.names)


def test_imports_point_only_downward():
    upward = set()
    for path in (ROOT / "emm").rglob("*.py"):
        layer = path.relative_to(ROOT / "emm").parts[0].removesuffix(".py")
        for name in imported_by(path):
            package, *rest = name.split(".")
            used = rest[0] if rest else "__init__"
            if package == "emm" and LAYERS.index(used) > LAYERS.index(layer):
                upward.add((path.name, name))
    assert upward == UPWARD


def test_importing_and_drawing_load_no_heavy_library():
    code = "import emm, sys; emm.maximum(1, 2)._repr_html_(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "numpy", "ipywidgets", "networkx"} & set(loaded)


def test_the_conda_environment_lists_every_dependency():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    listed = (ROOT / "environment.yml").read_text().replace("matplotlib-base", "matplotlib")
    assert [need for need in needed if f"- {need.partition(';')[0]}\n" not in listed] == []

"""Line and bar charts that come with their numbers in words."""

from collections.abc import Mapping
from io import BytesIO
from itertools import cycle
from typing import Any

from emm.errors import TreeError
from emm.exact import show
from emm.figures.colours import ACCENT, PAPER
from emm.markup import Rich, image

COLOURS = [ACCENT, "#b35400", "#1b7340", "#7b3294", "#595959"]
DASHES = ["-", "--", "-.", ":"]  # so that the lines differ in greyscale too
POINTS_IN_WORDS = 12


def chart(
    title: str,
    series: Mapping[str, Mapping[Any, Any]],
    *,
    x: str,
    y: str,
    log: str = "",
) -> Rich:
    """Plot each named series, a dict from x to y. Where the x are words, it draws bars.

    `title` is also the alt text, so let it say what the chart shows. `log` names the axes,
    "x", "y" or "xy", that are logarithmic.

    >>> emm.chart("Squares grow", {"square": {1: 1, 2: 4, 3: 9}}, x="n", y="n²")
    Chart: Squares grow
    square (n, then n²): 1, 1; 2, 4; 3, 9.
    """
    import matplotlib
    from matplotlib.figure import Figure

    if not series or not all(series.values()):
        raise TreeError("a chart needs at least one series, and a point in each")
    with matplotlib.rc_context({"text.parse_math": False}):
        figure = Figure(figsize=(6.8, 3.6), layout="constrained", facecolor=PAPER)
        ax = figure.add_subplot()
        if any(isinstance(key, str) for points in series.values() for key in points):
            _bars(ax, series)
            ax.set(xlabel=y, ylabel=x)
        else:
            _lines(ax, series, log)
            ax.set(xlabel=x, ylabel=y)
        figure.suptitle(title, fontsize=11, wrap=True)
        ax.spines[["top", "right"]].set_visible(False)
        if len(series) > 1:
            figure.legend(loc="outside lower center", ncols=min(3, len(series)), frameon=False)
        figure.savefig(png := BytesIO(), format="png", dpi=144, metadata={"Software": None})
    lines = [f"{name} ({x}, then {y}): {_in_words(points)}." for name, points in series.items()]
    return image(png.getvalue(), "image/png", f"Chart: {title}", "\n".join(lines), 6.8 * 96)


def _lines(ax: Any, series: Mapping[str, Mapping[Any, Any]], log: str) -> None:
    for (name, points), colour, dashes in zip(series.items(), cycle(COLOURS), cycle(DASHES)):
        xs, ys = [*map(float, points)], [*map(float, points.values())]
        ax.plot(xs, ys, dashes, color=colour, label=name, marker="." if 2 < len(xs) < 15 else "")
    if all(isinstance(key, int) for points in series.values() for key in points):
        ax.locator_params(axis="x", integer=True)
    for axis in log:
        ax.set(**{f"{axis}scale": "log"})
        getattr(ax, f"{axis}axis").set_major_formatter("{x:,.10g}")
        ax.minorticks_off()
    ax.grid(color="#e6e6e6")


def _bars(ax: Any, series: Mapping[str, Mapping[Any, Any]]) -> None:
    names = list(dict.fromkeys(key for points in series.values() for key in points))
    height = 0.8 / len(series)
    styles = zip(cycle(COLOURS), cycle(["", "///", "..."]))
    for i, ((name, points), (colour, hatch)) in enumerate(zip(series.items(), styles)):
        rows = [names.index(key) - 0.4 + height * (i + 0.5) for key in points]
        lengths = [*map(float, points.values())]
        bars = ax.barh(rows, lengths, height, color=colour, hatch=hatch, ec=PAPER, label=name)
        ax.bar_label(bars, fmt="%.3g", padding=3, fontsize=9)
    ax.set_yticks(range(len(names)), names)
    ax.margins(x=0.08)
    ax.locator_params(axis="x", integer=True)
    ax.set_ylim(max(len(names), 5) - 0.4, -0.6)  # downwards; a lone bar does not fill the chart


def _in_words(points: Mapping[Any, Any]) -> str:
    pairs = list(points.items())
    if len(pairs) > POINTS_IN_WORDS and not isinstance(pairs[0][0], str):
        last = POINTS_IN_WORDS - 1
        pairs = [pairs[i * (len(pairs) - 1) // last] for i in range(POINTS_IN_WORDS)]
    return "; ".join(f"{k if isinstance(k, str) else show(k)}, {show(v)}" for k, v in pairs)

"""A figure: one scene with its words, and every way to show or save it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from emm.errors import TreeError
from emm.figures import svg, tikz
from emm.figures.scene import Scene
from emm.files import PathLike, write_file
from emm.markup import Rich, Shown, image

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False)
class Figure(Shown):
    """What `draw` and `chart` return. A notebook shows it; `alt` and `description` are its words.

    >>> figure = emm.draw(emm.maximum(3, 5))
    >>> print(figure.alt, figure.description, sep="\\n")
    A game tree with 1 MAX node and 2 leaves.
    A, the root, is a MAX node with 2 moves: to a leaf worth 3; to a leaf worth 5.
    """

    scene: Scene
    alt: str
    description: str
    shrinks: bool = False  # on a narrow screen, where it would otherwise scroll

    def save(self, path: PathLike) -> None:
        """Write the figure as .svg, .png, .pdf or .tex (TikZ), or its description as .txt.

        >>> emm.draw(emm.maximum(3, 5)).save("exam.tex")
        """
        ending = Path(path).suffix.lower()
        words = f"{self.alt}\n{self.description}"
        content: str | bytes
        if ending == ".svg":
            content = svg.render(self.scene, self.alt, self.description)
        elif ending == ".tex":
            content = tikz.render(self.scene, words)
        elif ending == ".txt":
            content = f"{words}\n"
        elif ending in (".png", ".pdf"):
            from emm.figures import mpl

            content = mpl.render(self.scene, ending[1:])
        else:
            raise TreeError(f"{path}: end a figure's name with .svg, .png, .pdf, .tex or .txt")
        write_file(path, content)

    def plot(self, ax: Axes) -> Axes:
        """Draw on matplotlib axes, and return them.

        >>> import matplotlib.figure
        >>> left, right = matplotlib.figure.Figure().subplots(1, 2)
        >>> emm.draw(emm.maximum(3, 5)).plot(left) is left
        True
        """
        from emm.figures import mpl

        mpl.plot(self.scene, ax)
        return ax

    @property
    def rich(self) -> Rich:
        picture = svg.themed(self.scene, self.alt).encode()
        return image(picture, self.alt, self.description, self.scene.width, self.shrinks)

import pytest

import emm
from emm.figures import tikz


def code(tree):
    """The picture without its comments."""
    figure = emm.draw(tree)
    lines = tikz.render(figure.scene, figure.description).splitlines()
    return "".join(line for line in lines if not line.startswith("%"))


@pytest.mark.parametrize(
    ("label", "printed"), [("5% & x_1 $", r"{5\% \& x\_1 \$}"), ("−2", "{$-$2}")]
)
def test_a_label_is_escaped(label, printed):
    assert printed in code(emm.maximum((label, 1)))


def test_a_label_cannot_run_a_command():
    assert r"\input" not in code(emm.maximum(("\\input{x}\n", 1), ("a\n\\input{x}", 2)))


def test_a_mixed_number_keeps_its_parts_apart():
    assert tikz.escape("8½") == "8 1/2"

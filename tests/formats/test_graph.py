import networkx as nx
import pytest
from hypothesis import given
from strategies import awkward_labels, trees

import emm
from emm import TreeError


@given(trees(labels=awkward_labels))
def test_a_tree_comes_back_from_its_graph(tree):
    assert emm.from_networkx(tree.graph) == tree


@pytest.mark.parametrize(
    ("edges", "cause"),
    [("ab ba", "cycle"), ("ab ac bd cd", "two parents"), ("ab cd", "second root"), ("", "empty")],
)
def test_a_graph_that_is_no_tree_is_refused(edges, cause):
    with pytest.raises(TreeError, match=cause):
        emm.from_networkx(nx.DiGraph([tuple(edge) for edge in edges.split()]))

import pytest

import emm


def inner_nodes(level):
    """The kind, value and children's values of each inner node of some seeded questions."""
    for seed in range(25):
        tree = emm.question(seed, level=level).tree
        for node in tree.inner:
            children = [emm.expectiminimax(tree, child) for child in tree.children(node)]
            yield tree.kind(node), emm.expectiminimax(tree, node), children


@pytest.fixture(scope="module", params=[1, 2, 3])
def nodes(request):
    return list(inner_nodes(level=request.param))


def test_every_value_is_a_whole_number_or_a_half(nodes):
    assert {value.denominator for _, value, _ in nodes} <= {1, 2}


def test_no_two_children_are_worth_the_same(nodes):
    for _, _, children in nodes:
        assert len(set(children)) == len(children)


def test_no_mistake_gets_a_chance_node_right(nodes):
    for kind, value, children in nodes:
        if kind == "chance":
            assert value not in [*children, 0, sum(children), sum(children) / len(children)]
            assert 0 not in children  # a term that could be left out

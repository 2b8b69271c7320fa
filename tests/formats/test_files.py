import csv
import io
import json
import random
import re

import networkx as nx
import pytest
from samples import LABELS, LECTURE, random_tree

import emm
from emm import TreeError
from emm.formats import WRITERS

HEADER = "node,parent,kind,probability,value\n"
EFG = 'EFG 2 R "" { "a" "b" }\n'


@pytest.mark.parametrize("ending", WRITERS)
def test_round_trips(tmp_path, ending):
    named = emm.parse("a = max(A = 1, 'x y' = min(1e-30, 1e30), 'z[#3]': 2)")
    for tree in named, emm.parse("5"), *(random_tree(seed, labels=LABELS) for seed in range(40)):
        emm.write(tree, path := tmp_path / f"t{ending}")
        assert emm.read(path) == emm.parse(path.read_text("utf-8")) == tree


@pytest.mark.parametrize(
    "text",
    [
        "Week 7\n\n Value ; KIND ;Parent;node;Probability;\n"
        "2,125;leaf;B;x;0,25\n;;;\n-4;;b;y;75 %\n;Chance;;B",
        "node\tparent\tkind\tprobability\tvalue\nb\t\tchance\t\t99\n"
        "x\tb\tleaf\t'1/4\t17/8\ny\tb\tleaf\trest\t−4",
        'sep=,\n"node", "parent", "kind", "probability", "value"\n'
        "b,,chance\nx,b,leaf,.25,2.125\ny,b,leaf,.75,-4",
        EFG + 'c "" 1 "" { "" .25 "" 3/4 } 1 "" { 1, 9 }\n'
        't "" 2 "" {1.125 -1.125}\nc "" 2 "" {"" 1} 0 t "" 3 "" {-5,5,}',
    ],
)
def test_files_as_people_save_them(text):
    assert emm.parse(text) == emm.parse("chance(1/4: 2.125, 3/4: -4)")


def test_written_tables_hold_no_formula_or_date():
    text = WRITERS[".csv"](
        emm.chance(("=1+1", "1/6", "-1/3"), ("@x", "1/3", 2), ("Mar 1", "1/2", -3))
    )
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert [cell for cell in cells if re.match(r"[-=+@]|\d+/|Mar", cell)] == ["-3"]


@pytest.mark.parametrize(
    "text",
    [
        "[[3, 1/2], 4, [[5, -6]]]",
        "tree = (  # as in the book\n (3, 0.5,), 4, [[5, -6]])",
        """['A', ['B', ('D', 3), ("E", .5)], ['C', 4], ['F', ['G', ('H', 5), ('I', -6)]]]""",
    ],
)
def test_nested_lists(text):
    assert emm.parse(text) == emm.parse("max(min(3, 1/2), 4, min(max(5, -6)))")


@pytest.mark.parametrize("edges", ["edges", "links"])
def test_networkx_reads_ours_and_we_read_its(edges):
    graph = nx.node_link_graph(json.loads(WRITERS[".json"](LECTURE)), edges="edges")
    assert emm.from_networkx(graph) == LECTURE
    assert (
        emm.parse(json.dumps(nx.node_link_data(LECTURE.graph, edges=edges), default=float))
        == LECTURE
    )


def test_gambit_reuses_outcomes_and_chance_sets():
    text = EFG + 'c "" 1 "" {"h" 1/2 "t" 1/2} 1 "" {2 -2} t "" 1 c "" 1 0 t "" 0 t "" 1'
    assert emm.parse(text) == emm.parse("chance(h 1/2: 4, t 1/2: chance(h 1/2: 2, t 1/2: 4))")


def test_openspiel_gives_our_files_the_same_value():
    pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is in the optional bench group")
    from open_spiel.python.algorithms.minimax import expectiminimax

    for seed in range(40):
        tree = random_tree(seed, labels=LABELS)
        state = pyspiel.load_efg_game(WRITERS[".efg"](tree)).new_initial_state()
        assert expectiminimax(state, 99, None, 0)[0] == pytest.approx(emm.expectiminimax(tree))


def graph(nodes, edges):
    nodes = ",\n".join(json.dumps({"id": n, "kind": "max"}) for n in nodes)
    edges = ",\n".join(json.dumps({"source": a, "target": b}) for a, b in edges.split())
    return f'{{"nodes": [\n{nodes}], "edges": [\n{edges}]}}'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "r,,max\ns,,min", "line 3: .*second root"),
        (HEADER + "r,,max\nx,q,leaf,,1", "line 3: unknown parent 'q'"),
        (HEADER + "r,,max\nx,r,leaf,,1\nX,r,leaf,,2", "line 4: .*repeated"),
        (HEADER + "r,,max\nx,r,leaf,,1\nc,a,leaf,,1\na,a,max", "line 5: .*cycle"),
        (HEADER + "r,,chance\nx,r,leaf,0,5,1", "line 3: .*more cells"),
        *[
            (f"{HEADER}r,,chance\nx,r,leaf,{date},1", "line 3: .*date.*Text")
            for date in ("Jan-06", "06. Jan", "2026-01-06", "1/6/2026", "01.06.26", "46028")
        ],
        ("node,parent\nr,", "columns"),
        (HEADER + 'r,,max\n"x,r,leaf,,1\ny,r,leaf,,2', "line 3: .*never closed"),
        ("node;parent;kind;value\nr;;max\nx;r;;0,5\ny;r;;1.000", "line 4: .*ambiguous"),
        ("['A', [3, 5]]", "ambiguous"),
        ("['chance', 3, 5]", "ambiguous"),
        ("[[(0.5, 3), (0.5, 12)], 1]", "no chance nodes"),
        ("chance(1 - 1/6: 3, rest: 6)", "calculation"),
        ("max(a: 1,500, b: 900)", "ambiguous"),
        ("[[1, 2],\n [3 4]]", r"tree\[1\]\[0\]: '3 4'"),
        ("[[1, 2]\n [3]]", "line 2: .*commas"),
        ("[1, [2)", "closes nothing"),
        ("[1, [2]", "never closed"),
        ("[1, []]", "no children"),
        ("['A',\n ('A', 1)]", "repeated"),
        ("[__import__('os')]", "out of place"),
        ("[" * 300, "deep"),
        (graph("ab", "ab ba"), r"nodes\[.\]: .*cycle"),
        (graph("ab", ""), r"nodes\[1\]: .*second root"),
        (graph("aa", ""), r"nodes\[1\]: .*repeated"),
        (graph("ab", "ab zb"), r"edges\[1\]: unknown parent 'z'"),
        ('{"nodes":\n [,]}', "line 2: .*JSON"),
        pytest.param('{"a":' * 100_000, "deep", id="deep JSON"),
        ('EFG 2 R "" { "a" "b" "c" }', "3 players"),
        (
            EFG + 'c "" 1 "" {"" .5 "" .5} 0 p "" 1 1 "" {"x"} 0 t "" 0\np "" 1 1 0',
            "line 3: .*hidden",
        ),
        (EFG + 'p "" 1 1 "" {"x" "y"} 0 t "" 0\nt "" 1 "" {1 1}', "line 3: .*constant sum"),
        (EFG + 'p "" 1 1 "" {"x" "y"} 0 t "" 1 "" {1 -1} t "" 1 "" {2 -2}', "differs"),
        (EFG + 'p "" 1 1 "" {"x" "y"} 0 t "" 0', "end of the file"),
        (EFG + 't "" 0 t "" 0', "tree is complete"),
        (EFG + 't "" 4', "before it is described"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(TreeError, match=message):
        emm.parse(text)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_damaged_files_are_read_or_refused(rounds=3000, seed=0):
    """Nothing but a TreeError may come out. Raise `rounds` to fuzz for longer."""
    rng = random.Random(seed)
    trees = LECTURE, random_tree(3, 2, LABELS)
    texts = [write(tree) for tree in trees for write in WRITERS.values()]
    texts += ["['A', ['B', ('D', 3), ('E', 5)], [1, 2]]", repr(LECTURE)[6:-1]]
    texts += ["t = {'A': ['B', 'C'], 'B': {'l': 3, 'r': 'D'}}\nv = {'C': 1, 'D': 2}"]
    texts += ['{"type": "chance", "children": [{"p": 0.5, "value": 1}, {"p": 0.5, "node": 2}]}']
    scraps = [
        *"()[]{},:;=#\"'\\/%.-\n\t\r 09e?½²\0٣",
        "",
        "...",
        "rest",
        "null",
        "true",
        "1e999",
        "max",
    ]
    read = 0
    for _ in range(rounds):
        text = rng.choice(texts)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(scraps) + text[at + rng.choice([0, 0, 1, 2, 12]) :]
        try:
            tree = emm.parse(text)
        except TreeError:
            continue
        assert emm.parse(str(tree)) == tree
        read += 1
    assert 0 < read < rounds

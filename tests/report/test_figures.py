from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from argmine.document.model import Connector, Graph, Line, Stance, Statement
from argmine.report.maps import draw, figures
from argmine.resources import DATA
from argmine.storage.annotation_file import open_file
from tests.report.cases import long_document


def drawings(graph):
    links = graph.links
    return [draw(graph, {id: links[id] for id in each.layers}) for each in figures(graph)]


def overlap(a, b):
    return (
        a.x < b.x + b.width
        and b.x < a.x + a.width
        and a.y < b.y + b.height
        and b.y < a.y + a.height
    )


def touches(point, shape):
    x, y = point
    return -2 <= x - shape.x <= shape.width + 2 and -2 <= y - shape.y <= shape.height + 2


@st.composite
def graphs(draw):
    """With circles, shared premises, and stances that undercut themselves or each other."""
    ids = [f"S{n}" for n in range(draw(st.integers(2, 14)))]
    ends = st.lists(st.sampled_from(ids), min_size=2, max_size=4, unique=True)
    connectors = {
        f"T{n}": Connector(conclusion, premise, joint_with=tuple(joint))
        for n, (conclusion, premise, *joint) in enumerate(draw(st.lists(ends, max_size=14)))
    }
    names = [f"A{n}" for n in range(draw(st.integers(1, 6)))]
    stances = {}
    for name in names:
        target = draw(st.sampled_from([*ids, *connectors, *names]))
        kind = "rebuts" if target in ids else "undercuts"
        stances[name] = Stance(kind, draw(st.sampled_from(ids)), target)
    members = st.lists(st.sampled_from([*connectors, *names]), unique=True).map(tuple)
    lines = {id: Line(id, ids[0], "for", draw(members)) for id in ("L1", "L2")}
    statements = {id: Statement(draw(st.sampled_from(["", "It rains.", "漢" * 300]))) for id in ids}
    return Graph(statements, connectors, stances, lines=lines)


@settings(max_examples=50)
@given(graphs())
def test_each_link_is_drawn_once_with_its_arrows_at_their_ends(graph):
    assert sorted(id for each in figures(graph) for id in each.layers) == sorted(graph.links)
    arrows = []
    for drawing in drawings(graph):
        shapes = {shape.id: shape for shape in drawing.shapes}
        assert not any(overlap(a, b) for a, b in combinations(drawing.shapes, 2))
        for arrow in drawing.arrows:
            assert touches(arrow.points[0], shapes[arrow.source])
            assert touches(arrow.points[-1], shapes[arrow.target])
            assert bool(arrow.label_at) == bool(arrow.label)
            arrows.append((arrow.source, arrow.target))
    assert sorted(arrows) == sorted(
        arrow
        for id, link in graph.links.items()
        for arrow in [(id, link.target), *((each, id) for each in link.inputs)]
    )


def test_a_short_text_has_one_figure_and_a_line_has_its_own():
    editorial, ruling = (open_file(DATA / f"annotations/{n}.yaml") for n in ("editorial", "ruling"))
    assert len(figures(editorial.graph())) == 1
    assert [(each.head, each.line) for each in figures(ruling.graph())] == [
        ("S1", ""),
        ("S2", "L1"),
        ("S6", "L2"),
    ]


def test_no_figure_outgrows_a_page(tmp_path):
    statements = {f"S{n}": Statement("It is a fine day for it.") for n in range(60)}
    fan = {f"T{n}": Connector("S0", f"S{n}") for n in range(1, 60)}
    chain = {f"T{n}": Connector(f"S{n - 1}", f"S{n}") for n in range(1, 60)}
    mixed = open_file(long_document(tmp_path)).graph()
    for graph in (Graph(statements, fan), Graph(statements, chain), mixed):
        assert all(each.width <= 1050 and each.height <= 1300 for each in drawings(graph))

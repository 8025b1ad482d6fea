from dataclasses import replace

import pytest

from argmine.document.model import Connector, Graph, Statement
from argmine.suggest.ranking import paragraph_points, rank_targets
from argmine.suggest.records import rankings
from argmine.text.quotes import extent


def graph_of(marked):
    """A text and its statements S0, S1 and so on, from their words with | between them."""
    statements, start = {}, 0
    for number, words in enumerate(marked.split("|")):
        skipped = len(words) - len(words.rpartition("\n")[2].lstrip("- "))
        statements[f"S{number}"] = Statement(at=((start + skipped, start + len(words)),))
        start += len(words) + 1
    return marked.replace("|", " "), Graph(statements)


@pytest.mark.parametrize(
    ("marked", "source", "target", "against"),
    [
        ("Roads are full.|We should build it,|because demand is high.", "S2", "S1", False),
        ("Roads are full.|Since demand is high,|buses fail.", "S1", "S2", False),
        ("Roads are full.|Air is foul.|Therefore we should build it.", "S0", "S2", False),
        ("We should build it.|Air is foul.|Moreover, roads are full.", "S2", "S0", False),
        ("We should build it.|Air is foul.|Some say that it is dear.", "S2", "S0", True),
        ("We should build it.|Some say that it is dear.|But fares pay.", "S2", "S1", True),
        ("We should build it.|Air is foul.|For example, smog lingers.", "S2", "S1", False),
        ("Cars are fast,|but trams are clean.|Air matters.", "S2", "S1", False),
        ("We should tax cars.|\n\n# Trams\nTrams are best.|Air matters.", "S2", "S1", False),
        ("We should build it:|\n- air is foul|\n- roads are full", "S2", "S0", False),
        ("We should build it.|It is dear.|But fares pay.", "S1", "S0", True),
        ("We should build it.|It is urged that it is dear.|Fares pay.", "S1", "S0", True),
        ("We should build it.|It may be objected that it is dear.|Fares pay.", "S2", "S1", True),
        ("We should build it.|It does not cost money,|but saves it.", "S1", "S0", False),
        ("We should build it.|It does not cost money,|but saves it.", "S2", "S0", False),
        ("We should build it.|It is not cheap,|but it is clean.", "S2", "S1", True),
        ("We should build it.|It is not only fast,|but it is clean.", "S2", "S0", False),
        ("Prices rose.|Demand has, therefore, grown.|Rents rose.", "S0", "S1", False),
        ("We should act.|Prices rose.|Demand fell as a result.", "S1", "S2", False),
        ("We should act.|Air is foul.|For if it were not, we would cough less.", "S2", "S1", False),
    ],
)
def test_first_choice(english, marked, source, target, against):
    first = rank_targets(english, *graph_of(marked), source)[0]
    assert (first.id, first.against) == (target, against)


def test_a_marker_left_out_of_the_span_still_counts(english):
    text = "We should build it. Buses fail, because demand is high."
    spans = [(0, 18), (20, 30), (40, 54)]
    graph = Graph({f"S{i}": Statement(at=(span,)) for i, span in enumerate(spans)})
    assert rank_targets(english, text, graph, "S2")[0].id == "S1"


def test_after_unmarked_background_the_claim_comes_last(english):
    background = "We enrolled adults. " * 8
    text, graph = graph_of(f"{background}|Pain fell.|Sleep rose.|Costs held.|The drug works.")
    graph = Graph({id: s for id, s in graph.statements.items() if id != "S0"})
    assert rank_targets(english, text, graph, "S2")[0].id == "S4"


def test_confirmed_links_sharpen_the_ranking(english):
    text, graph = graph_of("We should build it.|Air is foul.|Smog lingers.|Also, lungs suffer.")
    assert rank_targets(english, text, graph, "S3")[0].id == "S0"
    graph = replace(graph, connectors={"T1": Connector("S1", "S2")})
    assert rank_targets(english, text, graph, "S3")[0].id == "S1"
    assert "S1" not in [target.id for target in rank_targets(english, text, graph, "S2")]
    assert rank_targets(english, text, graph, "S1")[-1].id == "S2"


def test_a_long_text_ranks_a_neighbourhood_and_the_main_claims(english):
    text, graph = graph_of("|".join(["It rains."] * 300))
    statements = {**graph.statements, "R": Statement("Rain is bad.", reconstructed=True)}
    graph = Graph(statements, main_claims=("S3", "R"))
    ranked = [target.id for target in rank_targets(english, text, graph, "S200")]
    assert ranked[0] == "S192"
    assert rank_targets(english, text, graph, "S192")[0].id == "S3"
    assert set(ranked) == {"S3", "R"} | {f"S{i}" for i in range(192, 209) if i != 200}
    assert [target.id for target in rank_targets(english, text, graph, "R")] == ["S3"]


def test_a_conclusion_is_not_offered_as_the_reason_for_its_premise(english):
    text, graph = graph_of("We should act.|Costs will, therefore, rise.|Rents are high.")
    assert [target.id for target in rank_targets(english, text, graph, "S1")] == ["S2", "S0"]


ESSAY = (
    "Towns argue about trams.|Ours has done so for years.|"
    "\nFirst, trams keep the air clean.|Diesel soot harms children.|Asthma is on the rise here.|"
    "\nBuses wait in the same queues as cars.|A tram has its own lane.|It is therefore faster.|"
    "\nIn conclusion, the town should build one.|Work could begin in May."
)


def test_statements_bear_on_their_paragraphs_point_and_points_on_the_main_claim(english):
    text, graph = graph_of(ESSAY)
    assert paragraph_points(english, text, graph) == ["S8", "S0", "S7", "S2"]
    firsts = [rank_targets(english, text, graph, f"S{i}")[0].id for i in range(2, 8)]
    assert firsts == ["S8", "S2", "S2", "S7", "S7", "S8"]
    assert rank_targets(english, text, replace(graph, main_claims=("S1",)), "S2")[0].id == "S1"


def test_in_a_text_with_no_thesis_a_statement_bears_on_its_neighbour(english):
    text, graph = graph_of(ESSAY.rpartition("|\n")[0])
    assert rank_targets(english, text, graph, "S4")[0].id == "S3"


@pytest.mark.parametrize("main_claims", [[], [48]])
def test_the_app_and_scripts_get_the_same_ranking(english, main_claims):
    text, graph = graph_of("|\n".join([ESSAY] * 5))
    graph = replace(graph, main_claims=tuple(f"S{index}" for index in main_claims))
    places = [extent(statement.at) for statement in graph.statements.values()]
    for index, ranking in enumerate(rankings(english, text, places, main_claims)):
        assert [(t.id, t.against) for t in rank_targets(english, text, graph, f"S{index}")] == [
            (f"S{target}", target in ranking.against) for target in ranking.order
        ]


@pytest.mark.parametrize(
    ("text", "likely"),
    [
        ("It is not cheap, but it works.", "stance"),
        ("It does not cost money but saves it.", "content"),
        ("It is not a cost, but a saving.", "content"),
    ],
)
def test_the_cue_of_a_correction_is_not_offered_as_an_objection(english, text, likely):
    assert [cue.likely for cue in english.cues(text)] == [likely]

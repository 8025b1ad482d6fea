import pytest

from argmine.document.model import Evidence
from argmine.errors import ArgmineError
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import CHOICES, DEFAULTS, Options, options_from, options_from_data
from argmine.reasoning.ratings import ratings
from argmine.resources import schema
from argmine.storage.project import settings_for
from tests.reasoning.graphs import graph

EVERY_WAY = [
    Options(framework=framework, preference=preference, set_comparison=comparison)
    for framework in CHOICES["framework"]
    for preference in CHOICES["preference"]
    for comparison in CHOICES["set_comparison"]
]


def with_evidence(**axes):
    return {"evidence": Evidence(**axes)}


def rating(fields, **scale):
    options = options_from_data({"evidence": scale})
    return ratings(graph("T1: c < p", p=fields), options.evidence).get("p")


@pytest.mark.parametrize(
    ("axes", "expected"),
    [
        ({}, None),
        ({"sample_size": 1}, 0),
        ({"sample_size": 1000}, 0.5),
        ({"sample_size": 10**9}, 1),
        ({"uncertainty": 0}, 1),
        ({"uncertainty": 0.3}, 0.25),
        ({"year": 1632}, 0),
        ({"year": 2025}, 0.75),
        ({"methodology": "measured", "review": "preprint"}, 0.75),
    ],
)
def test_evidence_is_the_mean_of_the_axes_that_it_has(axes, expected):
    assert rating(with_evidence(**axes)) == expected


def test_strength_overrides_evidence():
    assert rating({"strength": "weak", **with_evidence(sample_size=10**6)}) == 0.25


def test_the_scale_can_be_set():
    fields = with_evidence(sample_size=10, review="informal")
    assert (
        rating(fields, full_sample_size=100, review={"informal": 0}, weights={"review": 4}) == 0.1
    )
    assert rating(fields, weights={"review": 0, "sample_size": 0}) is None


@pytest.mark.parametrize("options", EVERY_WAY)
def test_a_sample_of_ten_fails_against_a_thousand(options):
    sizes = {"small": with_evidence(sample_size=10), "big": with_evidence(sample_size=1000)}
    assert Evaluation(graph("A1: small rebuts big", **sizes), options).statuses["big"] == "accepted"
    assert (
        Evaluation(graph("A1: big rebuts small", **sizes), options).statuses["small"] == "defeated"
    )


@pytest.mark.parametrize("options", EVERY_WAY)
def test_an_unrated_side_is_never_the_weaker(options):
    for size in (1, 10**6):
        dispute = "A1: p rebuts q", "A2: q rebuts p"
        found = Evaluation(graph(*dispute, p=with_evidence(sample_size=size)), options).statuses
        assert found == {"p": "undecided", "q": "undecided"}


def test_the_first_axis_that_both_have_and_that_differs_decides():
    reading = graph(
        "A1: p rebuts q",
        p={"strength": "strong", **with_evidence(review="preprint", uncertainty=0.2, year=2020)},
        q=with_evidence(methodology="assumed", review="preprint", uncertainty=0.1, year=1990),
    )
    options = {"preference": "lexicographic"}
    assert Evaluation(reading, options_from_data(options)).statuses["q"] == "accepted"
    by_year = options_from_data({**options, "evidence": {"order": ["year"]}})
    assert Evaluation(reading, by_year).statuses["q"] == "defeated"


def test_overrides_lie_over_settings_which_lie_over_defaults(tmp_path):
    (tmp_path / "argmine.toml").write_text("[reasoning]\nsemantics = 'ideal'\nmin_confidence = 1")
    options = options_from(settings_for(tmp_path), semantics=None, min_confidence=0.0)
    assert options == Options(semantics="ideal", min_confidence=0)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("semantic = 'ideal'", "Did you mean 'semantics'"),
        ("min_confidence = nan", "min_confidence is nan"),
        ("evidence.half_uncertainty = 0", "half_uncertainty"),
        ("evidence.full_sample_size = 1", "full_sample_size"),
        ("evidence.first_year = 2050", "before last_year"),
    ],
)
def test_a_bad_setting_names_its_file(tmp_path, line, message):
    (tmp_path / "argmine.toml").write_text(f"[reasoning]\n{line}")
    with pytest.raises(ArgmineError, match=rf"argmine\.toml: .*{message}"):
        options_from(settings_for(tmp_path))


def test_the_schema_has_the_same_options_and_choices():
    def compare(rules, defaults):
        defaults = defaults if isinstance(defaults, dict) else vars(defaults)
        assert set(rules["properties"]) == set(defaults)
        for name, each in rules["properties"].items():
            assert tuple(each.get("enum", ())) == CHOICES.get(name, ())
            if "properties" in each:
                compare(each, defaults[name])

    compare(schema("settings")["properties"]["reasoning"], DEFAULTS)


def test_an_unknown_choice_is_refused():
    with pytest.raises(ArgmineError, match="Use one of structured, claims"):
        Options(framework="flat")


def test_a_sample_too_large_for_a_float_rates_as_a_full_one():
    assert rating(with_evidence(sample_size=10**400)) == 1

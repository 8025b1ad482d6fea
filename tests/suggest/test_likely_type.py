import pytest

from argmine.critique.argument_types import substances
from argmine.critique.likely_type import likely_type


@pytest.mark.parametrize(
    ("conclusion", "premise", "code", "reason"),
    [
        ("The road is wet.", "The road is shiny.", "α FF", "subject “the road”"),
        ("The bridge should be shut.", "It is unsafe.", "α PV", "“It”"),
        ("The film is excellent.", "The film keeps its audience awake.", "α VF", "subject"),
        ("We ought to leave.", "The last bus goes at nine.", "α PF", "a policy (“ought”)"),
        ("Cycling on the lawn is forbidden.", "Walking on it is forbidden.", "β ss", "Both say"),
        ("Rex barks at night.", "All dogs bark at night.", "β su", "Both say"),
        ("Swans are white.", "This swan is white.", "β us", "Both say"),
        ("The van incurs a fine.", "Any parked vehicle incurs a fine.", "β su", "incurs a fine"),
        ("The dam is safe.", "Dr Ames says that the dam is safe.", "δ III", "“says”"),
        ("The loan is due.", "You admitted that it is due.", "δ II", "admitted"),
        ("War is costly.", "Peace is cheap.", "γ", "neither subject nor predicate"),
        ("", "", "γ", "neither"),
    ],
)
def test_the_form_and_the_substance_come_with_a_reason(conclusion, premise, code, reason):
    likely = likely_type(conclusion, premise)
    assert " ".join(each.code for each in (likely.form, likely.substance) if each) == code
    assert reason in likely.form.why
    assert all(guess.code in substances(form) for form, guess in likely.substances.items())


def test_other_languages():
    likely = likely_type("Die Brücke sollte zu sein.", "Die Brücke ist gefährlich.", "de-AT")
    assert (likely.form.code, likely.substance.code) == ("α", "PV")
    assert likely_type("Il pleut.", "La rue est mouillée.", "fr") is None

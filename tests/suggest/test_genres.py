"""Opinions, papers, hearings and other scripts, from the text to the statements."""

from dataclasses import replace

import pytest

import argmine
from argmine import edits
from argmine.document.spans import new_document
from argmine.document.voices import is_analysts
from argmine.storage.project import Settings
from argmine.suggest.drafting import redraft
from argmine.suggest.suggester import Overrides, make_suggester, rule_suggester
from argmine.text.citations import citations
from argmine.text.transcripts import turns
from tests.suggest.engines import with_draft


def drafted(text, language="en"):
    return with_draft(new_document(text), rule_suggester(language))


def said(text, field):
    return [(each.text, getattr(each, field)) for each in drafted(text).statements.values()]


def wordings(text, language="en"):
    return [each.text for each in drafted(text, language).statements.values()]


@pytest.fixture
def genre(shared):
    return lambda name: (shared / "cases/genres" / name).read_text(encoding="utf-8")


def test_an_opinion_has_four_claims_that_keep_their_citations(genre):
    statements = drafted(genre("opinion.txt")).statements.values()
    assert [each.text.split()[1] for each in statements] == ["permit", "agency", "rule", "owner"]
    assert [len(each.cites) for each in statements] == [1, 3, 2, 1]
    for each in statements:
        assert each.text.replace(" ", "").removesuffix(".").isalpha()
        assert all(source in genre("opinion.txt") for source in each.cites)


@pytest.mark.parametrize(
    ("text", "wording", "cites"),
    [
        (
            "It is void. But see Oak v. Ash, 9 Pet. 69.",
            "It is void.",
            ["But see Oak v. Ash, 9 Pet. 69"],
        ),
        (
            "It is void. 3 Stat. 19; 22 CFR § 5.1. Ibid.",
            "It is void.",
            ["3 Stat. 19", "22 CFR § 5.1", "Ibid."],
        ),
        ("The Act, 40 Stat. 55, made it void.", "The Act made it void.", ["40 Stat. 55"]),
        ("It lapsed, see 41 Stat. 13, in May.", "It lapsed, in May.", ["see 41 Stat. 13"]),
        (
            "In Oak v. Ash, 4 U.S. 1 (1973), we held so.",
            "In Oak v. Ash, we held so.",
            ["Oak v. Ash, 4 U.S. 1 (1973)"],
        ),
        ("The ban (42 U.S.C. § 19) fails.", "The ban fails.", ["42 U.S.C. § 19"]),
        (
            "It works (Lee et al., 2020; Kim & Oh 2019, p. 4).",
            "It works.",
            ["Lee et al., 2020", "Kim & Oh 2019, p. 4"],
        ),
        (
            "It works\n(Lee 2020) in the north of\nSpain.",
            "It works in the north of Spain.",
            ["Lee 2020"],
        ),
        ("Lee (2020) argues that it fails.", "Lee argues that it fails.", ["Lee (2020)"]),
        ("It works [3, 5-7] in rats.[8]", "It works in rats.", ["[3, 5-7]", "[8]"]),
        ("It is *118 void. *119 Id., at 4.", "It is void.", ["Id., at 4"]),
        ("It is void.\n\n[1] See 3 Stat. 19.", "It is void.", []),
        # A sentence that speaks of a source keeps its name.
        ("Fed. R. Civ. P. 12(b) forbids it.", None, ["Fed. R. Civ. P. 12(b)"]),
        ("Repeal 18 U.S.C. § 922.", None, ["18 U.S.C. § 922"]),
        ("The method of [4] is slow.", None, ["[4]"]),
        # These only look like citations.
        ("It grew in France (2019) and Spain (May 2020).", None, []),
        ("It lies in the range [1, 5].", None, []),
        ("It took 3.2 [3] days (F [4,162] = 7.7).", None, []),
        ("They came to the U.S. 20 years ago.", None, []),
        ("See what happens in 2030.", None, []),
    ],
)
def test_citations(text, wording, cites):
    assert said(text, "cites") == [(wording or text, tuple(cites))]


def test_a_reports_page_markers_are_told_from_citations_by_the_pages_beside_them():
    first = "It is [7 U.S. 10, 11] void."
    assert said(f"{first} It [7 U.S. 10, 12] fails.", "cites") == [
        ("It is void.", ()),
        ("It fails.", ()),
    ]
    assert said(first, "cites")[0][1] == ("7 U.S. 10, 11",)


@pytest.mark.parametrize("opening", ["Neither", "Unlike", "Even"])
def test_the_word_that_opens_a_sentence_is_no_part_of_a_cases_name(opening):
    [found] = citations(f"{opening} Oak v. Ash, 9 Pet. 69, is of no help.")
    assert found.sources == ("Oak v. Ash, 9 Pet. 69",)


def test_a_number_at_the_start_of_a_sentence_is_no_page():
    assert wordings("We met in 2019 Paris. 20 people came.")[1] == "20 people came."


def test_a_person_selects_splits_and_joins_with_the_citations():
    text = "Trams work (Lee 2020), because they are cheap [4]. Buses do not."
    document = edits.add_statement(new_document(text), [(0, text.index("."))])
    whole = "Trams work, because they are cheap.", ("Lee 2020", "[4]")
    assert (document.statements["S1"].text, document.statements["S1"].cites) == whole
    parts = edits.split(document, "S1", text.index("because"))
    assert [each.cites for each in parts.statements.values()] == [("Lee 2020",), ("[4]",)]
    joined = edits.join(drafted(text), "S1", "S2").statements["S1"]
    assert (joined.text, joined.cites) == whole


def test_citations_that_a_person_typed_stay():
    document = drafted("Trams work [1]. Buses do not [2].")
    document = edits.put(document, "S1", replace(document.statements["S1"], cites=["Lee"]))
    assert edits.set_span(document, "S1", "Trams").statements["S1"].cites == ("Lee",)
    assert list(redraft(document, argmine.Document()).statements) == ["S1"]


def test_the_proposals_of_any_engine_get_speakers_and_citations():
    document = new_document("MR. OAK: It works [4].\n\nMS. ASH: It fails.")
    found = argmine.Document(statements={"S1": argmine.Statement("Trams work.", "It works")})
    after = redraft(document, found)
    assert [(s.speaker, s.cites) for s in after.statements.values()] == [("MR. OAK", ("[4]",))]
    assert not redraft(after, argmine.Document()).statements


def test_no_wording_asserts_what_the_text_does_not(genre):
    text = genre("meaning.txt")
    found = wordings(text)
    assert len(found) == 6
    assert all(wording in text for wording in found)
    assert " ".join(found[:4]) == " ".join(text.split("\n\n")[:3])
    assert [wording[-1] for wording in found[4:]] == ["”", "”"]


@pytest.mark.parametrize(
    "text",
    [
        "Even if it rains, we would go.",
        "Nobody was refused because he was poor.",
        "Is it dear because it is rare?",
        "We stay if it rains and the road is shut.",
        "We asked whether he left because he was ill.",
        "It is false that it is safe and the gates are new.",
        "He wrote, “It is dear, because it is rare.”",
        "It is issued under such rules as the mayor shall make.",
        "We left, as the clerk had advised, before noon.",
        "It is . . . Not what we meant.",
    ],
)
def test_a_sentence_stays_whole_where_a_part_is_not_asserted(text):
    assert wordings(text) == [text]


def test_what_is_only_granted_is_worded_so():
    assert wordings("We go, even if it rains.") == ["We go.", "This holds even if it rains."]
    assert (
        wordings("Wir gehen, selbst wenn es regnet.", "de")[1] == "Das gilt, selbst wenn es regnet."
    )


def test_half_a_compound_ends_no_clause():
    text = "Täglich werden in U- und S-Bahnen Fahrgäste belästigt."
    assert wordings(text, "de") == [text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "A limit would help, because a car at 20 stops in half the distance.",
            ["A limit would help.", "A car at 20 stops in half the distance."],
        ),
        (
            "And since forms are online, people without broadband depend on libraries.",
            ["Forms are online.", "People without broadband depend on libraries."],
        ),
        (
            "It is fair, although drivers over 70 pay less.",
            ["It is fair.", "Drivers over 70 pay less."],
        ),
        (
            "Since we have trams, rules on land use in town, and buses, we can grow.",
            ["We have trams, rules on land use in town, and buses.", "We can grow."],
        ),
        ("We have trams, and rules on land use in town.", None),
        ("We want a bus, but a line with 20 stops in town.", None),
        ("It has been quiet since the rules on land use in 1990.", None),
        ("It is slow because of a line with 20 stops in town.", None),
        ("It is not safe because a car at 20 stops in time.", None),
        ("If forms are online, people without broadband depend on libraries.", None),
    ],
)
def test_a_verb_apart_from_its_subject_counts_only_where_a_clause_must_stand(text, expected):
    assert wordings(text) == (expected or [text])


BODIES = {"en": "We should mend the road.", "de": "Wir sollten die Straße erneuern."}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("language", "letter"),
    [
        ("en", "To whom it may concern,\n\n{}\n\nYours faithfully,\nPriya Nair\n"),
        ("en", "To whom it may concern:\n{}\n\nTom Walsh\nMill Lane"),
        ("en", "To all who use the road,\n\n{}\n\nWill Oak"),
        ("en", "Sir,\n{}\nBest wishes,\nTom"),
        ("en", "Dear Ms May and Mr Oak,\n\n{}\n\nYours,\n\nA concerned resident"),
        ("en", "Dear councillors,\n{}\n\nTom Walsh\nRetired bus driver and local resident"),
        ("en", "{}\n\nKind regards\nDr. Jo May, Head of Public Works\nAcme Ltd."),
        ("en", "{}\n\nTom Walsh, local resident"),
        ("de", "Sehr geehrte Damen und Herren,\n\n{}\n\nMit freundlichen Grüßen\nEva Roth"),
        ("de", "Liebe Frau Roth,\n{}\n\nViele Grüße,\nJan Ott\nAm Markt 3, 12345 Aue\n"),
        ("de", "{}\n\nMit freundlichen Grüßen,\nJan Ott\nVorsitzender des Vereins"),
        ("de", "An alle, die es angeht:\n\n{}\n\nHochachtungsvoll\n\nDr. Eva Roth"),
    ],
)
def test_a_letters_salutation_and_signature_are_no_statements(language, letter, newline):
    body = BODIES[language]
    text = letter.format(body).replace("\n", newline)
    assert wordings(text, language) == [body]
    takes_all = {"statements": {"bias": 1.0, "weights": {}}}
    learned = make_suggester(Settings(), Overrides(language=language), takes_all)
    assert [text[start:end] for [(start, end)] in learned.statements(text)] == [body[:-1]]


@pytest.mark.parametrize(
    ("language", "text", "kept"),
    [
        ("en", "We should do two things:\n\n- Mend it.", "We should do two things"),
        ("en", "In Easton,\nI saw it work.", "In Easton, I saw"),
        ("en", "Allegedly,\nTom broke it.", "Allegedly, Tom"),
        ("en", "Tom Walsh,\nour driver, is right.", "Tom Walsh, our driver"),
        ("en", "It is bad.\n\nScrap this plan", "Scrap this plan"),
        ("en", "It is bad.\n\nPlease keep it open on Sundays", "keep it open"),
        ("en", "It is bad.\n\nKeep the library open\nTom Walsh", "Keep the library"),
        ("en", "It is bad.\n\nWe object,\nTom Walsh", "We object"),
        ("en", "It is bad.\n\nPrices soar", "Prices soar"),
        ("en", "It is bad.\n\nFrankly, prices soar", "rices soar"),
        ("en", "It is bad.\n\nIn Easton, prices soar", "prices soar"),
        ("en", "It is bad.\n\nSCRAP PARKING FEES", "SCRAP PARKING"),
        ("de", "Liebe und Treue,\nso sagt man, sind selten.", "Liebe und Treue"),
        ("de", "Es ist laut.\n\nStoppt den Plan", "Stoppt den Plan"),
        ("de", "Es ist laut.\n\nAutos machen Lärm", "Autos machen Lärm"),
        ("de", "Es ist laut.\n\nStoppen Sie den Plan", "Stoppen Sie"),
        ("de", "Es ist laut.\n\nDie Stadt ist zu laut", "Die Stadt"),
    ],
)
def test_a_claim_at_either_end_of_a_text_is_no_part_of_a_letters_frame(language, text, kept):
    assert kept in " ".join(wordings(text, language))


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        (
            "To whom it may concern,\n\nI manage a block of flats. Flats should be exempt because "
            "we have no room.\n\nI have no view on houses. Thank you for reading.",
            ["Flats should be exempt."],
        ),
        (
            "Thank you for the chance to comment.\n\nThe road is unsafe.\n\nThanks for reading.",
            ["The road is unsafe."],
        ),
        (
            "Die Straße ist nicht sicher.\n\nVielen Dank für Ihre Zeit.",
            ["Die Straße ist nicht sicher."],
        ),
        ("Thanks to the tram, the air is clean.", ["Thanks to the tram, the air is clean."]),
        ("Thank you for reading. I look forward to your reply.", []),
    ],
)
def test_thanks_are_never_the_main_claim(text, claims, tmp_path):
    (path := tmp_path / "letter.txt").write_text(text, encoding="utf-8")
    document = argmine.mine(path, links=True)
    assert [document.statements[id].text for id in document.main_claims] == claims


def test_a_hearing_has_speakers(genre):
    found = said(genre("hearing.txt"), "speaker")
    speakers = ["CHAIR ALDER", "MR. BIRCH", "CHAIR ALDER", "Ms. Cedar"]
    assert [speaker for _, speaker in found] == [*(s for s in speakers for _ in "12"), "Dana Elm"]
    assert all(wording.replace(" ", "").removesuffix(".").isalpha() for wording, _ in found)
    assert not any(speaker.split()[-1] in wording for wording, speaker in found)


@pytest.mark.filterwarnings("ignore:.*text extracted")
def test_a_page_marker_cuts_no_sentence_of_a_speech(genre, tmp_path):
    (path := tmp_path / "speech.htm").write_text(genre("speech.htm"))
    statements = list(argmine.mine(path).statements.values())
    assert [each.speaker for each in statements] == ["Mr. ALDER"] * 3
    assert "a bill that will" in statements[1].text
    assert "ALDER" not in statements[0].text


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ("Ann: we go\nBo: we stay\nAnn: we go", ["Ann", "Bo", "Ann"]),
        ("**Ann:** We go.\n\n**Bo:** We stay.\n\n**Ann:** We go.", ["Ann", "Bo", "Ann"]),
        ("Ann Oak  0:04\nWe go.\n\nBo Ash  0:09\nWe stay.", ["Ann Oak", "Bo Ash"]),
        (
            "Speaker 1 (00:04): We go.\nSpeaker 2 (00:09): We (laughs) stay.",
            ["Speaker 1", "Speaker 2"],
        ),
        ("MR.\xa0OAK: We go.\nMS.\xa0ASH: We stay.", ["MR. OAK", "MS. ASH"]),
        ("Q. We go.\nA. We stay.", ["Q", "A"]),
        (
            "  Mr. OAK of Ohio. We go.\n  The CHAIRMAN. We stay.",
            ["Mr. OAK of Ohio", "The CHAIRMAN"],
        ),
        ("[00:00:01] Ann: We [00:00:02] go.\n\n[00:00:05] >> We\n0:06\nstay.", ["Ann", ""]),
    ],
)
def test_transcripts(text, speakers):
    assert said(text, "speaker") == list(
        zip(["We go.", "We stay.", "We go."], speakers, strict=False)
    )
    assert [turn.speaker for turn in turns(text)] == speakers


@pytest.mark.parametrize(
    "text",
    [
        "Background: It is dear.\nResults: It works.\n\nBackground: It is slow.",
        "Mr. President: We need a tram.",
        "John 3:16: It is a verse.",
        "Trams: They are quiet.\nBuses: They are cheap.",
        "A. Costs\n\nIt is dear.\n\nB. Uses\n\nIt runs.",
        "Mr. Oak said so.\n\nMs. Ash. She did not.",
        "It is old.\n\n" * 12 + "Ann: Go.\nBo: No.\nAnn: Go.",
    ],
)
def test_other_texts_have_no_turns(text):
    assert not turns(text)


def test_a_speaker_called_analyst_is_not_the_annotator():
    text = "Analyst: Sales fell.\nCEO: They will rise.\nAnalyst: We doubt it."
    assert not any(map(is_analysts, drafted(text).statements.values()))


@pytest.mark.parametrize(("name", "comma", "stop"), [("zh", "，", "。"), ("ar", "،", ".")])
def test_a_split_at_another_scripts_comma_ends_with_its_stop(genre, name, comma, stop):
    text = genre(f"{name}.txt")
    document, at = drafted(text, name), text.index(comma)
    parts = edits.split(document, "S1", at + 1)
    assert parts.statements["S1"].text == text[:at] + stop
    joined = edits.join(parts, "S1", list(parts.statements)[-1])
    assert joined.statements["S1"].text == document.statements["S1"].text

import sys
from unittest.mock import Mock, call

import pytest
import spacy

from argmine.document.spans import new_document
from argmine.suggest.rules import guess_language
from argmine.suggest.rules.grammar import grammar_for
from argmine.suggest.rules.sentences import LONGEST_SENTENCE, sentences
from argmine.suggest.suggester import rule_suggester
from tests.suggest.engines import with_draft

FULL_LINE = "The court held that the contract between the parties was void under section"


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "It rains.| Does it?| It does!| We wait…| Nobody comes."),
        ("en", "Dr. Lee et al. (2020) gave 3.5 mg, e.g. to rats.| It worked."),
        ("en", "See Fig. 2 and p. 14, cf. J. K. Lee v. Board, 347 U.S. 483 (1954)."),
        ("en", "It rose in the U.S.| The U.S. Senate met."),
        ("en", "Dr. J. May said so.| A. Will and Prof. J.K. May did too.| So did Mr. X.| He left."),
        ("en", "It rose in the U.S.| Will it last?| We chose plan B.| May it work."),
        ("de", "Dr. A. Will sagt das.| Er irrt."),
        ("en", "It fell (P <. 01).| mRNA rose."),
        ("en", '"Is it safe?" he asked.| "It is."| We left.'),
        ("en", "It takes 20 (!!!) Years."),
        ("en", f"{FULL_LINE}\nFour of the Act.| It was."),
        ("en", f"{FULL_LINE}\n12.| The appeal fails."),
        ("en", f"Background|\n{FULL_LINE} four."),
        ("en", "No full stop|\n\nnor a capital"),
        ("en", "We chose plan B.| Costs fell by 2 g/L.| Growth was seen on CT.| Doctors met."),
        ("en", "It was John B. Elm, said MR. Justice Ash, who wrote of vitamin D. in 1990."),
        ("fr", "M. Dupont lit le chap. 2, p. 14, cf. Mme. Roy, etc.| Il en rit.| Paris aussi."),
        ("de", "Am 3. Oktober kam z. B. Dr. Meier.| Das ist u. a. teuer, d. h. zu teuer."),
        ("zh", "下雨了。|我们留下。"),
    ],
)
def test_sentence_ends(language, marked):
    text = marked.replace("|", "")
    found = [text[start:end] for start, end in sentences(text, grammar_for(language))]
    assert found == [part.strip() for part in marked.split("|")]


def test_bullets_and_footnote_marks_belong_to_no_sentence():
    text = "# Title\nIt fell.[2] It rose.3 Why:\n- cheap\n- fast and\n  clean\n1. One\n2) Two"
    found = [text[start:end] for start, end in sentences(text, grammar_for("en"))]
    assert found == [
        "Title",
        "It fell.",
        "It rose.",
        "Why:",
        "cheap",
        "fast and\n  clean",
        "One",
        "Two",
    ]


def test_selecting_agrees_with_the_whole_text_far_into_one_paragraph(english):
    text = "Dr. Lee stays, because it rains. We go. " * 5000
    offset = text.index("it rains", 150_000)
    assert text[slice(*english.sentence_at(text, offset))] == "Dr. Lee stays, because it rains."
    assert text[slice(*english.clause_at(text, offset))] == "because it rains"


def test_selecting_between_sentences_at_the_end_and_in_no_text(english):
    assert english.sentence_at("One. Two.", 4) == english.sentence_at("One. Two.", 9) == (5, 9)
    assert english.sentence_at("", 0) == english.clause_at("", 0) == (0, 0)


def test_selecting_follows_a_quotation_over_its_lines(english):
    text = "> We stay, because it\n> rains. We go."
    assert text[slice(*english.clause_at(text, 15))] == "because it\n> rains"


def test_an_endless_sentence_is_selected_in_pieces(english):
    start, end = english.sentence_at("word " * 100_000, 250_002)
    assert start <= 250_002 < end <= start + LONGEST_SENTENCE


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("es", "La Sra. Ruiz quiere un tranvía; es barato.| ¿Quién lo paga?| Lo paga la ciudad."),
        ("nl", "De tram is duur; we willen hem toch.| Dat is in de stad al lang bekend."),
        ("ru", "Трамвай дешёвый, т.е. он нам нужен.| Город его построит."),
        ("hi", "ट्राम सस्ती है।| क्या शहर इसे बनाएगा?| हमें इसकी ज़रूरत है।"),
        ("ar", "هل الترام رخيص؟| نعم، ولذلك تحتاج المدينة إليه."),
        ("zh", "电车很便宜。|\n\n他说：“我们需要它。”|城市应该修建电车。"),
        ("ja", "路面電車は安いです。|だから町に必要です。"),
    ],
)
def test_another_language_is_told_and_gets_whole_sentences(language, marked):
    text = marked.replace("|", "")
    assert guess_language(text) == language
    suggester = rule_suggester(language)
    found = [each.text for each in with_draft(new_document(text), suggester).statements.values()]
    assert found == [part.strip() for part in marked.split("|")]
    assert f"not '{language}'" in suggester.notices[0]


def test_french_is_read_without_spacys_french_which_takes_seconds_to_load(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy.lang.fr", None)
    monkeypatch.setattr(spacy, "blank", blank := Mock(wraps=spacy.blank))
    text = "Il part en janv. Nous restons, dit Mgr. Roy."
    spans = rule_suggester("fr").statements(text)
    assert [text[start:end] for [(start, end)] in spans] == [text[:15], text[17:-1]]
    assert call("fr") not in blank.call_args_list


def test_a_short_text_counts_as_english_or_german():
    assert guess_language("Es regnet.") == "de"
    assert guess_language("Trams help. Cars pollute.") == guess_language("1 2 3") == "en"
    assert guess_language("Wir sollten die Bahn bauen, weil sie billig ist.") == "de"
    assert guess_language("We will build it, so that was that.") == guess_language("") == "en"

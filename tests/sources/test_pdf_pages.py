"""No page furniture lands in a sentence, and no word of the text is taken for furniture."""

import pytest

from tests.sources.originals import column, pdf

NOUNS = ["ferry", "bridge", "tunnel", "canal", "harbour", "runway"]
PAGES = [
    [f"the {noun} costs {adverb} more than the council had been told and" for adverb in adverbs]
    for noun in NOUNS
    for adverbs in [("far", "much", "rather", "somewhat", "a little", "a lot")]
]
WHOLE = " ".join(line for page in PAGES for line in page).split()
LAST = 700 - 14 * 5


def numbered(x, first=1, step=14):
    return [(str(first + n), x, 700 - step * n) for n in range(7)]


FURNITURE = {
    "a number close under the text": lambda n: [(str(210 + n), 300, LAST - 14)],
    "a number at the left edge": lambda n: [(str(n), 72, LAST - 14)],
    "a number between dashes": lambda n: [(f"- {n} -", 300, LAST - 16)],
    "roman numbers": lambda n: [(["i", "ii", "iii", "iv", "v", "vi"][n - 1], 300, LAST - 14)],
    "heads of several lines, left and right": lambda n: [
        (f"{n} TOWN v. FERRY CO." if n % 2 else f"Cite as: 12 Rep. ___ (2020) {n}", 72, 750),
        ("Opinion of the Court" if n < 5 else "LEE, J., dissenting", 200, 728),
    ],
    "a head close above the text": lambda n: [("Harbour Board", 72, 728), ("Minutes", 72, 714)],
    "a stamp above and a number of its own below": lambda n: [
        (f"Case 9:99-cv-1 Filed 02/03/04 Page {n} of 6 PageID {n + 80}", 72, 820),
        (f"HB-{n + 400:06}", 480, 30),
    ],
    "a sentence in the foot": lambda n: [("All rights are reserved.", 72, 40, 8)],
    "line numbers on the left": lambda n: numbered(50),
    "line numbers that run on, on the right": lambda n: numbered(540, 7 * n),
    "ruled line numbers": lambda n: numbered(40, step=24),
    "a stamp up the margin": lambda n: [("Preprint 2001.00001 of 1 Jan", 30, 300, 18, 90)],
    "a watermark": lambda n: [("DRAFT COPY", 150, 400, 60, 45)],
}


@pytest.mark.parametrize("first", [True, False], ids=["drawn first", "drawn last"])
@pytest.mark.parametrize("kind", FURNITURE)
def test_furniture_is_left_out_with_a_notice(prepare, kind, first):
    parts = [(FURNITURE[kind](n), column(*lines)) for n, lines in enumerate(PAGES, 1)]
    source = prepare("a.pdf", pdf(*(a + b if first else b + a for a, b in parts)))
    assert source.text.split() == WHOLE
    assert "\n" not in source.text.strip()
    assert "left out" in source.notices[1]


def test_line_numbers_that_are_typeset_with_their_lines_are_left_out(prepare):
    page = [each for pair in zip(numbered(52), column(*PAGES[0]), strict=False) for each in pair]
    assert prepare("a.pdf", pdf(page)).text.split() == " ".join(PAGES[0]).split()


def test_numbers_of_paragraphs_in_the_margin_stay(prepare):
    rows, page = [0, 3, 5, 9, 11], []
    for row, line in enumerate(column(*PAGES[0], *PAGES[1])):
        page += [(str(rows.index(row) + 1), 50, line[2]), line] if row in rows else [line]
    assert [w for w in prepare("a.pdf", pdf(page)).text.split() if w.isdigit()] == list("12345")


def test_a_year_that_is_wrapped_onto_the_last_line_stays(prepare):
    assert prepare("a.pdf", pdf(column(*PAGES[0], "1999"))).text.split()[-1] == "1999"


BETWEEN = {
    "small footnotes": [("1 See the minutes.", 72, 60, 9)],
    "footnotes under a rule": [("______", 72, 80), ("See the minutes.", 72, 60)],
    "footnotes with a raised mark": [("1", 72, 64, 7), ("See the minutes.", 80, 60)],
    "a stamp on one page": [("FILED", 450, 790), ("See the minutes", 450, 776)],
}


@pytest.mark.parametrize("kind", BETWEEN)
def test_a_sentence_goes_on_past_what_interrupts_it(prepare, kind):
    pages = column(*PAGES[0]) + BETWEEN[kind], column("Parliament had feared.", "", *PAGES[1])
    first, *rest = prepare("a.pdf", pdf(*pages)).text.split("\n\n")
    assert first == " ".join(PAGES[0]) + "\fParliament had feared."
    assert "See the minutes" in " ".join(rest[:-2])


def test_a_sentence_goes_on_past_a_table_at_the_top_of_a_column(prepare):
    left = column("the ferry costs more than the", x=72) + column("", "council had been", x=72)
    right = column("Ferry 12", "Table 1: Costs.", "", "told in the spring.", x=320)
    text = prepare("a.pdf", pdf(left + right)).text
    assert text.startswith("the ferry costs more than the council had been told in the spring.\n\n")
    assert "Table 1: Costs." in text


def test_a_word_and_a_footnote_go_on_over_the_page(prepare):
    first = [*column(*PAGES[0], "so the argu-"), ("1 See the minutes of", 72, 60, 9)]
    second = [*column("ment fails."), ("the harbour board.", 72, 60, 9)]
    text = prepare("a.pdf", pdf(first, second)).text
    assert text.endswith("argument\ffails.\n\n1 See the minutes of the harbour board.\n\n\f")


@pytest.mark.parametrize("place", range(4))
def test_text_that_is_scaled_past_any_number_loses_no_letter(prepare, place):
    matrix = ["1", "0", "0", "1", "72", "686"]
    sound = " ".join(matrix)
    matrix[place] = f"{'9' * 50}.0"
    data = pdf(column("It is so.", "It is 10 feet."), pageCompression=0)
    assert sound.encode() in data
    damaged = data.replace(sound.encode(), " ".join(matrix).encode())
    text = prepare("a.pdf", damaged).text
    assert sorted("".join(text.split())) == sorted("Itisso.Itis10feet.")

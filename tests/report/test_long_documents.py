"""Finding one's way in a long document, on the screen and on paper."""

import re

import pypdfium2
from PIL import ImageOps

from argmine import Connector, Document, Issue, Line, Stance, Statement, export
from argmine.document.model import Graph
from argmine.report.reading_view import outline_rows


def test_the_overview_and_the_outline(report):
    reader = report("long")
    statuses = reader.shown("#table td:nth-of-type(1) .status")
    assert reader.shown(".tallies dd")[0].startswith(f"✓ accepted {statuses.count('✓ accepted')} ")
    at_first = len(reader.shown(".outline li"))
    assert 5 < at_first <= 40
    reader.click(".outline [aria-expanded=false]")
    assert len(reader.shown(".outline li")) > at_first
    reader.click("#outline >> text='Fold all'")
    assert len(reader.shown(".outline li")) == 1
    reader.click("#outline >> text=Unfold all")
    assert len(set(reader.shown(".outline .entry .id"))) == 130


def test_a_link_shares_the_row_of_its_first_statement():
    graph = Graph(
        {f"S{n}": Statement("So it is.") for n in range(1, 7)},
        {"T1": Connector("S1", "S2", "S3"), "T2": Connector("S2", "S4")},
        {"A1": Stance("undercuts", "S5", "T1")},
        lines={"L1": Line("A case", "S1", "for", ("T1",))},
    )
    assert [(row.id, row.depth, row.link, row.role, row.below) for row in outline_rows(graph)] == [
        ("S1", 0, "", "", 5),
        ("L1", 1, "", "", 4),
        ("S2", 2, "T1", "premise", 1),
        ("S4", 3, "T2", "premise", 0),
        ("S3", 2, "T1", "lever", 0),
        ("S5", 2, "A1", "source", 0),
    ]


def test_a_large_issue_is_shown_without_a_card_for_each_pair_of_positions(tmp_path):
    statements = {f"S{n}": Statement(f"Option {n}.", reconstructed=True) for n in range(10)}
    issues = {"I1": Issue("Which?", tuple(statements)[:8]), "I2": Issue("Or?", ("S8", "S9"))}
    export(Document(statements=statements, issues=issues), "html", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    places = set(re.findall(r' id="[^"/]+/([^"/]+)"', page))
    assert {each for each in places if each.startswith("I")} == {"I1", "I2", "I2-1-2", "I2-2-1"}
    assert set(re.findall(r' href="#[^"/]+/([^"/]+)"', page)) <= places
    assert ">I1-2-1</a>" in page
    assert "And 4 more: 4 undecided." in page


def test_search(report):
    reader = report("long")
    wanted = [row for row in reader.shown("#table tbody th") if re.search("harbour.*winter", row)]
    reader.press("/")
    reader.page.fill("#search", "WÍNTER harbour")
    assert [each.rpartition(". ")[0] + "." for each in reader.shown("#found a")] == wanted != []
    reader.page.fill("#search", "zeppelin")
    assert reader.shown("#found") == ["Nothing found in this reading."]
    reader.page.fill("#search", "s12")
    reader.press("Enter")
    assert (reader.chosen, reader.shown("#found")) == ("S12", [])
    assert reader.sees("#map .lit")
    reader.press("Escape")
    assert reader.has_focus("#search")


def test_maps_have_captions_in_words_and_lead_both_ways(report):
    reader = report("long")
    captions = [each.partition(". ")[2] for each in reader.shown(".map summary")]
    assert len(set(captions)) == len(captions) > 12
    assert all(re.match("(Reasons for|Objections to).* “The ", each) for each in captions)
    assert reader.first("#map").bounding_box()["height"] < 3000
    reader.click(".more")
    assert reader.sees(".map:has(summary:focus) .box")
    reader.click(".map:has(summary:focus) >> text=from map 1")
    assert reader.address == "#main/1"
    assert reader.sees(".box.main")

    reader.click("#map >> text=Unfold all")
    assert len(set(reader.shown(".box b"))) == 130
    cut_off = "boxes => boxes.filter(box => box.scrollHeight > box.clientHeight).length"
    assert reader.page.locator(".box >> visible=true").evaluate_all(cut_off) == 0


def test_printed_pages_are_full_and_can_be_read(report):
    reader = report("long")
    pages = pypdfium2.PdfDocument(reader.page.pdf(format="A4"))
    filled = []
    for page in pages:
        picture = page.render(scale=0.2, crop=(0, 45, 0, 45), grayscale=True).to_pil()
        filled.append(ImageOps.invert(picture).getbbox()[3] / picture.height)
    texts = [page.get_textpage().get_text_range() for page in pages]
    with_maps = [share for share, text in zip(filled, texts, strict=True) if "Map " in text][:-1]
    assert min(with_maps) > 0.5
    assert sum(with_maps) / len(with_maps) > 0.7
    printed = "".join(texts)
    assert printed.count("from map") == reader.page.locator("[data-reading=main] .from").count()

    reader.page.emulate_media(media="print")
    reader.page.set_viewport_size({"width": 688, "height": 1000})  # A4, within the page's margins
    assert reader.fits_the_width
    assert reader.smallest_letters * 12.5 / 11 * 0.75 >= 7  # the wording in a box, in points
    assert reader.shown("main h2") == [
        "Main claims",
        "Point by point",
        "Overview and outline",
        "Argument map",
    ]
    reader.page.evaluate("document.querySelector('#print-all').click()")
    assert len(reader.shown(".statement")) == 130

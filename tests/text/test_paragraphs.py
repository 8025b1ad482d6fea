import textwrap

import pytest

from argmine.text.paragraphs import is_heading, paragraph_at, paragraphs


def test_paragraphs_and_headings():
    long = "A line that nobody wrapped. " * 9
    text = f"\n# Why?\n\nTwo wrapped\nlines.\n \nCosts\n{long}\n\n* * *\n\nIt ends.\n"
    found = [(text[slice(*each)], is_heading(text, each)) for each in paragraphs(text)]
    assert found == [
        ("# Why?", True),
        ("Two wrapped\nlines.", False),
        ("Costs", True),
        (long.strip(), False),
        ("* * *", False),
        ("It ends.", False),
    ]
    assert [paragraph_at(text, at) for at in (0, 8, 9, len(text))] == [0, 0, 1, 5]


ESSAY = [
    "The town should build the tram. Its roads are full, and its buses wait in the same queues.",
    "Some say that it costs too much. But fares would pay for it in the end, as they did up north.",
    "The air would be cleaner too. Children walk to school along that road. So let us begin.",
]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "laid_out",
    [
        "\n\n".join(ESSAY),
        "\n".join(ESSAY),
        "\n".join(textwrap.fill(each, 60) for each in ESSAY),
        "\n".join(textwrap.fill(each, 50, initial_indent="    ") for each in ESSAY),
        "\n\n".join(each.replace(". ", ".\n") for each in ESSAY),
    ],
    ids=["blank lines", "one to a line", "wrapped", "indented", "a sentence to a line"],
)
def test_every_layout_gives_the_same_paragraphs(laid_out, newline):
    text = laid_out.replace("\n", newline)
    assert [" ".join(text[slice(*each)].split()) for each in paragraphs(text)] == ESSAY


def test_a_list_belongs_to_the_line_that_brings_it_in():
    text = f"{ESSAY[0]}\n- Air is foul.\n- Roads are full.\n{ESSAY[1]}"
    assert [text[start] for start, _ in paragraphs(text)] == ["T", "S"]

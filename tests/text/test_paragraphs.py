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

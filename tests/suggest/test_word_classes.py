import pytest

from argmine.suggest.rules.grammar import grammar_for
from argmine.suggest.rules.word_classes import WordClass, shape


@pytest.mark.parametrize(
    ("source", "matches"),
    [
        ("determiner plural auxiliary adverb* noun stop", True),
        ("determiner [noun plural]  # the subject\n (auxiliary | verb) [^divider]+ divider", True),
        ("[^punctuation]{5} stop", True),
        ("[^punctuation]{5} question_mark", False),
        ("determiner (?!plural) .*", False),
    ],
)
def test_a_shape_is_written_with_the_names_of_classes(source, matches):
    text = "The trams are very cheap."
    classes = grammar_for("en").words(text, 0, len(text)).classes
    assert bool(shape(source).fullmatch(classes)) == matches


def test_no_two_classes_share_a_character():
    assert len(WordClass.__members__) == len("".join(set(WordClass)))


def test_a_misspelt_class_is_never_read_as_letters():
    with pytest.raises(KeyError, match="NUON"):
        shape("determiner nuon")

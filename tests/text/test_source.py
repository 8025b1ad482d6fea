import io
import unicodedata
from pathlib import Path

import pytest

from argmine.errors import ArgmineError
from argmine.text.decoding import Decoded, decode, decode_lines, page_at, read_source
from argmine.text.words import printable

TEXT = "Café so “B”.\nSo C."


@pytest.mark.parametrize(
    ("data", "guessed"),
    [
        (TEXT.encode(), False),
        (TEXT.encode("utf-8-sig"), False),
        (TEXT.encode("utf-16"), False),
        (TEXT.encode("utf-32"), False),
        (TEXT.replace("\n", "\r\n").encode(), False),
        (TEXT.replace("\n", "\r").encode(), False),
        (unicodedata.normalize("NFD", TEXT).encode(), False),
        (TEXT.encode("windows-1252"), True),
    ],
)
def test_every_way_to_save_a_text_gives_the_same_canonical_text(tmp_path, data, guessed):
    (tmp_path / "a.txt").write_bytes(data)
    source = read_source(tmp_path / "a.txt")
    assert (source.text, source.guessed) == (TEXT, guessed)


@pytest.mark.parametrize(
    "text", ["A", "“Étage”", "½ × ¾ ± °", "«Oui» ¿qué? ", "# coding: koi8-r\nÉ"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252", "utf-16"])
def test_a_short_or_unusual_text_is_read_in_its_own_encoding(text, encoding):
    assert decode(text.encode(encoding), Path("a.txt")).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be"])
@pytest.mark.parametrize("text", ["\n", "α→β ∴ γ \x1b[0m", "所以"])
def test_a_bom_overrules_a_named_encoding_and_its_byte_order_is_kept(text, encoding):
    data = f"\ufeff{text}".encode(encoding)
    assert decode(data, Path("a.txt"), "koi8-r") == Decoded(text, encoding, bom=True)


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf"])
def test_an_empty_file_is_an_empty_text(data):
    assert decode(data, Path("a.txt")).text == ""


@pytest.mark.parametrize("data", [b"So B.\0 So C.", bytes(64), bytes(range(256))])
def test_binary_data_is_refused(data):
    with pytest.raises(ArgmineError, match="binary"):
        decode(data, Path("a.txt"))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [TEXT, "So A.", "Итак, да.\n"])
def test_utf_16_without_a_mark_is_refused_until_it_is_named(text, encoding):
    data = text.encode(encoding)
    with pytest.raises(ArgmineError, match=r"UTF-16 without .* --encoding, .* 'encoding:'"):
        decode(data, Path("a.txt"))
    assert decode(data, Path("a.txt"), encoding).text == text


@pytest.mark.parametrize("encoding", ["UTF8", "latin-1", "cp1252", "macintosh", "utf_16_be"])
def test_a_recorded_encoding_gives_the_text_that_python_gives(encoding):
    text = "Café\0\1 Ã©"
    decoded = decode(text.encode(encoding), Path("a.txt"), encoding)
    assert (decoded.text, decoded.guessed) == (text, False)


def test_a_named_encoding_settles_it(tmp_path):
    (tmp_path / "a.txt").write_bytes("Итак".encode("koi8-r"))
    assert read_source(tmp_path / "a.txt", "koi8-r").text == "Итак"
    for unknown in ("klingon", "hex", "a\0"):
        with pytest.raises(ArgmineError, match="not a known encoding"):
            read_source(tmp_path / "a.txt", unknown)


@pytest.mark.parametrize(("text", "named"), [(TEXT, "utf-8"), ("\ufeffSo\n", None)])
def test_a_file_that_is_not_in_its_stated_encoding_is_refused(text, named):
    with pytest.raises(ArgmineError, match=r"a.txt:2: .* not valid utf-8"):
        decode(text.encode() + b"\xff", Path("a.txt"), named)


def test_control_characters_are_swapped_one_for_one():
    assert printable("a\x1b[2J\f\u202eb\x9b") == "a␛[2J �b�"


def test_pages_are_counted_by_form_feeds():
    assert [page_at("a\fb\f", 0), page_at("a\fb\f", 2), page_at("ab", 1)] == [1, 2, 0]


def stream(data):
    return io.BufferedReader(io.BytesIO(data))


@pytest.mark.parametrize(
    ("encoding", "named"),
    [("utf-8", None), ("utf-8-sig", None), *((e, e) for e in ("utf-16", "utf-16-be", "cp1252"))],
)
def test_a_stream_is_utf_8_unless_another_encoding_is_named(encoding, named):
    data = "So A.\r\nSo B.\rCafé “C”.".encode(encoding)
    lines = decode_lines(stream(data), Path("a"), named, 100)
    assert list(lines) == [(1, "So A.\n"), (2, "So B.\n"), (3, "Café “C”.")]


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"So A.\n\xc3\xa9\xff", None, "a:2: this line is not valid utf-8"),
        (b"So A.\n\xe9", "ascii", "a:2: this line is not valid ascii"),
        ("So A.".encode("utf-16")[:-1], "utf-16", "a: this file is not valid utf-16"),
        ("So A.".encode("utf-16"), None, "a:1: .* such as utf-16 .* --encoding"),
        ("So A.".encode("utf-16-le"), None, "a:1: .* UTF-16 without a byte order mark"),
        (b"So A.\n" + b"x" * 100, None, "a:2: this line is over"),
        (b"So A.", "klingon", "a: 'klingon' is not a known encoding"),
    ],
)
def test_a_fault_in_a_stream_is_refused(data, encoding, message):
    with pytest.raises(ArgmineError, match=message):
        list(decode_lines(stream(data), Path("a"), encoding, 100))

import io
import unicodedata
from pathlib import Path

import pytest

from argmine.errors import ArgmineError
from argmine.text.display import printable
from argmine.text.source import Decoded, decode, decode_lines, page_at, read_source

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
        (TEXT.encode("utf-16-le"), True),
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
@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252", "utf-16-le", "utf-16-be"])
def test_a_short_or_unusual_text_is_read_in_its_own_encoding(text, encoding):
    assert decode(text.encode(encoding), Path("a.txt")).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", ["", "α→β ∴ γ \x1b[0m", "所以"])
def test_a_bom_overrules_a_named_encoding_and_its_byte_order_is_kept(text, encoding):
    data = f"\ufeff{text}".encode(encoding)
    assert decode(data, Path("a.txt"), "koi8-r") == Decoded(text, encoding, bom=True)


@pytest.mark.parametrize("data", [b"So B.\0 So C.", bytes(64), bytes(range(256)), b"\1\2\3\4"])
def test_binary_data_is_not_taken_for_utf_16(data):
    with pytest.raises(ArgmineError, match="binary"):
        decode(data, Path("a.txt"))


def test_a_named_encoding_settles_it(tmp_path):
    (tmp_path / "a.txt").write_bytes("Итак".encode("koi8-r"))
    assert read_source(tmp_path / "a.txt", "koi8-r").text == "Итак"
    for unknown in ("klingon", "hex", "a\0"):
        with pytest.raises(ArgmineError, match="not a known encoding"):
            read_source(tmp_path / "a.txt", unknown)


@pytest.mark.parametrize("text", [TEXT, "\ufeffSo\n", "Итак\n", "所以\n"])
def test_damaged_utf8_is_not_taken_for_windows_1252(tmp_path, text):
    (tmp_path / "a.txt").write_bytes(text.encode() + b"\xff")
    with pytest.raises(ArgmineError, match=r"a.txt:2: .* not valid utf-8"):
        read_source(tmp_path / "a.txt")


def test_control_characters_are_swapped_one_for_one():
    assert printable("a\x1b[2J\f\u202eb\x9b") == "a␛[2J �b�"


def test_pages_are_counted_by_form_feeds():
    assert [page_at("a\fb\f", 0), page_at("a\fb\f", 2), page_at("ab", 1)] == [1, 2, 0]


def stream(data):
    return io.BufferedReader(io.BytesIO(data))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_stream_gives_the_same_lines_in_every_encoding(encoding):
    data = "So A.\r\nSo B.\rCafé “C”.".encode(encoding)
    lines = decode_lines(stream(data), Path("a"), None, 100)
    assert list(lines) == [(1, "So A.\n"), (2, "So B.\n"), (3, "Café “C”.")]


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"So A.\n\xc3\xa9\xff", None, "a:2: this line is not valid utf-8"),
        (b"So A.\n\xe9", "ascii", "a:2: this line is not valid ascii"),
        ("So A.".encode("utf-16")[:-1], None, "a: this file is not valid utf-16-le"),
        (b"So A.\n" + b"x" * 100, None, "a:2: this line is over"),
        (b"So A.", "klingon", "a: 'klingon' is not a known encoding"),
    ],
)
def test_a_fault_in_a_stream_is_refused(data, encoding, message):
    with pytest.raises(ArgmineError, match=message):
        list(decode_lines(stream(data), Path("a"), encoding, 100))

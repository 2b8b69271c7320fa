import pytest

from emm import TreeError
from emm.files import decode

WESTERN = ["max(½: 3, é: –2)", "id,name\n1,Muñoz\n", "Muñoz", "Q1: ±½ × ¾ €", "[[3,12],[2,4]]"]


@pytest.mark.parametrize("text", [*WESTERN, "½", "−3", "é", "max(左: ½, 🎲: −2, é: 1)"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_short_unicode(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", WESTERN)
def test_short_windows_1252(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("text", ["max(½: 3, é: −2)", "id,name\n1,Muñoz\n", "[[3,12],[2,4]]"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_utf_16_with_and_without_a_mark(text, encoding, mark):
    assert decode((mark + text).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file(encoding):
    text = "1,Smith\n" * 5000 + "2,Muñoz"
    assert decode(text.encode(encoding)) == text


def test_an_empty_file():
    assert decode(b"") == ""


def test_a_picture_is_not_text():
    with pytest.raises(TreeError, match="binary"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10")


@pytest.mark.parametrize("padding", [b"", b" "])
def test_a_stray_zero_byte_does_not_make_utf_16(padding):
    with pytest.raises(TreeError, match="binary"):
        decode(b"id,name\n1,An\0na\n2,Ben\n" + padding)

from pathlib import Path

import pytest

from emm import TreeError
from emm.files import decode, write_file

WESTERN = ["max(½: 3, é: –2)", "id,name\n1,Muñoz\n", "Muñoz", "Q1: ±½ × ¾ €", "[[3,12],[2,4]]"]


@pytest.mark.parametrize("text", [*WESTERN, "½", "−3", "é", "max(左: ½, 🎲: −2, é: 1)"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_short_text_in_unicode_is_decoded(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", WESTERN)
def test_a_short_text_in_windows_1252_is_decoded(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("text", ["max(½: 3, é: −2)", "id,name\n1,Muñoz\n", "[[3,12],[2,4]]"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_utf_16_is_decoded_with_and_without_a_mark(text, encoding, mark):
    assert decode((mark + text).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_is_decoded(encoding):
    text = "1,Smith\n" * 5000 + "2,Muñoz"
    assert decode(text.encode(encoding)) == text


def test_an_empty_file_is_empty_text():
    assert decode(b"") == ""


def test_a_picture_is_not_text():
    with pytest.raises(TreeError, match="binary"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10")


@pytest.mark.parametrize("padding", [b"", b" "])
def test_a_stray_zero_byte_does_not_make_utf_16(padding):
    with pytest.raises(TreeError, match="binary"):
        decode(b"id,name\n1,An\0na\n2,Ben\n" + padding)


@pytest.fixture
def failed_write(tmp_path, monkeypatch):
    """The refusal to replace old.txt on a full disk."""
    (tmp_path / "old.txt").write_text("old")

    def full(self, data):
        self.touch()
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(TreeError) as refusal:
        write_file(tmp_path / "old.txt", "new")
    return refusal.value


def test_a_failed_write_gives_the_systems_reason(failed_write):
    assert "No space" in str(failed_write)


def test_a_failed_write_leaves_the_old_file_and_no_other(failed_write, tmp_path):
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.txt": "old"}

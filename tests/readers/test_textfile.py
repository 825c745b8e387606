import io
import os
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckgen.errors import DeckgenError, InputError, LimitError
from deckgen.limits import Limit
from deckgen.readers.text.textfile import decoded, read_text
from tests.support import DATA

TEXT = "name,id\nZoë Dvořák,1\n王小明,2\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_in_any_form(saved, notes, encoding, end):
    assert read_text(saved(TEXT.replace("\n", end).encode(encoding))) == TEXT
    assert not notes


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Jörg Müller, Anaïs Lefèvre"),
        ("cp1252", "Zoë"),
        ("cp1252", "Sam O’Neil"),
        ("cp1252", "José Peña, Søren Åberg, François Çelik, João Gonçalves, Þór"),
        ("cp1252", "Niccolò Forlì, Hélène"),
        ("cp1252", "MÜLLER Jörg, Éloïse McÉvoy"),
        ("cp1250", "Jiří Dvořák, Šárka Němcová, Tomáš Černý"),
        ("cp1250", "Łukasz Wałęsa, Małgorzata Żółć"),
        ("iso8859-2", "Šárka Nováková, Tomáš Růžička"),
        ("cp1254", "Ayşe Yılmaz, Çağla Öztürk"),
        ("cp1257", "Jānis Bērziņš, Līga Kalniņa"),
        ("mac-roman", "Jörg Müller, Anaïs Lefèvre, José"),
        ("cp850", "Jörg Müller, Günther Bäcker"),
        ("cp1251", "Ирина Соколова, Пётр Иванов"),
        ("koi8-r", "Ирина Соколова, Пётр Иванов"),
        ("cp866", "Ирина Соколова, Пётр Иванов"),
        ("cp1253", "Γιώργος Παπαδόπουλος, Ελένη Νικολάου"),
        ("cp1255", "שרה כהן, דוד לוי, נועה מזרחי"),
        ("cp1256", "محمد علي, فاطمة حسن, أحمد يوسف"),
        ("cp874", "สมชาย ใจดี, มานี รักเรียน"),
        ("cp932", "田中さくら, 山田太郎, 鈴木一郎"),
        ("gb18030", "王小明, 李华, 张伟"),
        ("cp950", "陳大文, 林志玲, 張偉"),
        ("cp949", "김민준, 이서연, 박지훈"),
    ],
)
def test_old_code_pages_are_told_apart_and_named(notes, encoding, text):
    text = "name\n" + text.replace(", ", "\n")
    assert decoded(text.encode(encoding), "a.csv") == text
    assert "not in UTF-8" in notes[0]


def test_rows_added_in_another_encoding_spoil_no_others():
    assert decoded("Dvořák\n".encode() + "Müller\n".encode("cp1252"), "a") == "Dvořák\nMüller\n"


@pytest.mark.parametrize("litter", ["\0", "\0\0", "\x1b[0m", "\ufeff"])
def test_litter_in_a_line_is_dropped(litter):
    assert decoded("Zoë\0,1\n".encode("cp1252"), "a") == "Zoë,1\n"
    assert decoded(f"Zoë{litter},1\nAl,22\n\x1a".encode(), "a") == "Zoë,1\nAl,22\n"


def zipped(*entries):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in entries:
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\n", "a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), r"\.xls.*CSV or XLSX"),
        (zipped(("mimetype", "application/vnd.oasis.opendocument.spreadsheet")), r"\.ods"),
        (zipped(("Index/Document.iwa", "")), "Numbers"),
        (zipped(("word/document.xml", "")), "Word"),
        (zipped(("a.csv", "name")), "archive"),
        (b"{\\rtf1\\ansi Sam}", "Make Plain Text"),
        ((DATA / "samples/pictures/tiny.png").read_bytes(), "a picture"),
        ((DATA / "samples/pictures/phone.heic").read_bytes(), "a picture"),
        (bytes(range(256)), "not a text file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_named_for_what_they_are(saved, data, cause):
    with pytest.raises(InputError, match=cause):
        read_text(saved(data))


def test_missing_files_folders_and_large_files_are_refused(saved, tmp_path):
    path = saved("abcd", "Class.csv")
    with pytest.raises(InputError, match=r"Did you mean 'Class\.csv'"):
        read_text(tmp_path / "clas.csv")
    with pytest.raises(InputError, match="a folder"):
        read_text(tmp_path)
    with pytest.raises(LimitError, match="3 bytes"):
        read_text(path, Limit(3, "bytes"))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes")
def test_a_pipe_is_refused_and_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not an ordinary file"):
        read_text(tmp_path / "pipe")


@given(st.binary(max_size=60) | st.lists(st.integers(32, 255), max_size=60).map(bytes))
def test_any_bytes_give_text_or_a_refusal(data):
    try:
        text = decoded(data, "a.txt")
    except DeckgenError as error:
        assert "a.txt" in str(error)
    else:
        assert not {"\r", "\0", "\ufeff"} & set(text)

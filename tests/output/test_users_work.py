"""Whatever a user has made or changed outlasts a run."""

import json
import os
import shutil
import stat
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest
from PIL import Image

import deckgen
from deckgen import OutputError
from tests.support import DATA, cairosvg, program

OLD_RUN = DATA / "format-1" / "class-set"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def found(folder="."):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


def quiz(name="quiz.pdf", **options):
    result = deckgen.puzzle("complete", **{"seed": 1, "dpi": 20} | options)
    result.save(name)
    return " ".join(result.notes)


def picture(name, color="red"):
    Image.new("RGB", (600, 840), color).save(name)


RUNS = {
    "pdf": lambda seed: deckgen.puzzle("complete", seed=seed, hints=True, variants=2),
    "svg": lambda seed: deckgen.puzzle("complete", seed=seed, variants=2),
    "png": lambda seed: deckgen.puzzle("complete", seed=seed, variants=2, dpi=20),
    "eps": lambda seed: deckgen.puzzle("complete", seed=seed, variants=2),
    "ps": lambda seed: deckgen.puzzle("complete", seed=seed),
    "tabletop.png": lambda seed: deckgen.deck("baby-set", tabletop=True, dpi=20 * seed),
    "shop.png": lambda seed: deckgen.deck("baby-socks", shop="gamecrafter", only=["red"]),
    "sty": lambda seed: deckgen.deck("baby-socks", only=["red", "blue"][:seed]),
    "typ": lambda seed: deckgen.deck("baby-socks", only=["red", "blue"][:seed]),
    "cut.pdf": lambda seed: deckgen.deck("baby-set", cut_file=True, copies=seed),
    "dxf.pdf": lambda seed: deckgen.deck("baby-set", cut_file="dxf", copies=seed),
}


@pytest.mark.parametrize("ending", RUNS)
def test_untouched_files_are_replaced_and_edited_ones_kept(ending):
    if ending.endswith("ps"):
        cairosvg()
    name = f"x.{ending}"
    RUNS[ending](1).save(name)
    paths = RUNS[ending](2).save(name)
    assert not [name for name in found() if "kept" in name]
    edited = {}
    for path in paths:
        # One byte in the middle: the size and the metadata stay as they were.
        data = bytearray(path.read_bytes())
        data[len(data) // 2] ^= 1
        path.write_bytes(data)
        edited[f"{path.stem}.kept{path.suffix}"] = bytes(data) if path.name != name else None
    rerun = RUNS[ending](2)
    assert rerun.save(name) == paths
    assert {name: found().get(name) for name in edited} == edited
    assert any(note.startswith("Kept the earlier") for note in rerun.notes)


def test_a_seal_harms_no_format():
    sheet = deckgen.puzzle("complete", seed=1, dpi=20)
    Path("x.pdf").write_bytes(sheet.files("x.pdf")["x.pdf"])
    subprocess.run([program("qpdf"), "--check", "x.pdf"], check=True, capture_output=True)
    Image.open(BytesIO(sheet.files("x.png")["x.png"])).verify()
    assert ElementTree.fromstring(sheet.files("x.svg")["x.svg"]).tag.endswith("svg")
    assert sheet.files("x.json") == {"x.json": sheet.json().encode()}
    assert "ObjectStates" in json.loads(RUNS["tabletop.png"](1).files("x.png")["x.json"])


def test_marks_typed_into_the_key_outlast_every_rerun():
    marked = []
    for marks in (b"7,9\r\n", b"8,8\r\n"):
        quiz(variants=2)
        marked.append(found()["quiz-key.csv"] + marks)
        Path("quiz-key.csv").write_bytes(marked[-1])
    assert "quiz-key.csv as quiz-key.kept-2.csv" in quiz(variants=3)
    assert [found()["quiz-key.kept.csv"], found()["quiz-key.kept-2.csv"]] == marked
    assert b"Version 3" in found()["quiz-key.csv"]
    assert quiz(variants=2) == ""


def test_an_annotated_sheet_is_neither_replaced_nor_removed():
    quiz(variants=3, per_student=True)
    for name in ("quiz-001-Version-1.pdf", "quiz-003-Version-3.pdf"):
        with pypdfium2.PdfDocument(found()[name]) as pdf:
            pdf[0].set_rotation(90)
            pdf.save(name, flags=pypdfium2.raw.FPDF_INCREMENTAL)
    before = found()
    assert "left as found: quiz-003-Version-3.pdf." in quiz(variants=2, per_student=True)
    assert "kept" not in quiz()
    assert found()["quiz-001-Version-1.kept.pdf"] == before["quiz-001-Version-1.pdf"]
    assert found()["quiz-003-Version-3.pdf"] == before["quiz-003-Version-3.pdf"]
    assert "quiz-002-Version-2.pdf" not in found()


def test_only_the_name_that_was_typed_is_replaced_unasked():
    for name in ("unit3.pdf", "unit3-key.pdf", "unit4.pdf"):
        Path(name).write_bytes(b"mine: " + name.encode())
    quiz("unit3.pdf")
    quiz("unit4")
    mine = {name: data for name, data in found().items() if data.startswith(b"mine")}
    assert mine == {
        "unit3-key.kept.pdf": b"mine: unit3-key.pdf",
        "unit4.kept.pdf": b"mine: unit4.pdf",
    }


def test_a_worksheet_that_is_called_like_a_key_is_not_taken_for_one():
    quiz("quiz-key.pdf", seed=2)
    worksheet = found()["quiz-key.pdf"]
    quiz("quiz.pdf")
    assert found()["quiz-key.kept.pdf"] == worksheet


def test_files_of_release_1_0_0_are_kept_as_nothing_shows_whether_they_were_edited():
    shutil.copytree(OLD_RUN, ".", dirs_exist_ok=True, copy_function=shutil.copyfile)
    before = found()
    notes = quiz(variants=3)
    assert "Kept the earlier quiz-key.pdf as quiz-key.kept.pdf," in notes
    assert found()["quiz-key.kept.pdf"] == before["quiz-key.pdf"]
    # That release did vouch for its CSV.
    assert sorted(found()) == ["quiz-key.csv", "quiz-key.kept.pdf", "quiz-key.pdf", "quiz.pdf"]


@pytest.mark.parametrize("spelling", ["quiz-key.csv", "sub/../quiz-key.csv", "~/quiz-key.csv"])
def test_a_roster_with_the_name_of_the_key_stays(spelling, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    Path("sub").mkdir()
    Path("quiz-key.csv").write_bytes(roster := b"Name\nAda Ek\nBo Li\n")
    for seed in (1, 2):
        assert "quiz-key.csv as quiz-key.new.csv" in quiz(roster=spelling, seed=seed)
    assert found()["quiz-key.csv"] == roster
    assert sorted(found()) == ["quiz-key.csv", "quiz-key.new.csv", "quiz-key.pdf", "quiz.pdf"]


def test_an_input_stays_even_if_deckgen_wrote_it():
    cards = {"dpi": 20, "each": True}
    deckgen.deck("baby-set", back=True, **cards).save("set.png")
    back = found()["set-back.png"]
    deckgen.deck("baby-set", back="set-back.png", **cards).save("set.png")
    assert found()["set-back.png"] == back != found()["set-back.new.png"]


def test_inputs_that_another_file_or_a_folder_names_stay():
    Path("book.toml").write_text('roster = "b-key.csv"\n[[section]]\npuzzle = "complete"')
    Path("b-key.csv").write_text("Name\nAda Ek\nBo Li\n")
    Path("photos").mkdir()
    for number, color in enumerate(["red", "green", "blue", "black", "orange", "purple", "gray"]):
        picture(f"photos/{number or 'x-back'}.png", color)
    before, photos = found(), found("photos")
    deckgen.book("book.toml").save("b.pdf")
    deckgen.deck("spot-it", pictures="photos", each=True, back=True, dpi=20).save("photos/x.png")
    assert before.items() <= found().items() and photos.items() <= found("photos").items()


@pytest.mark.parametrize(
    ("options", "name"), [({"duplex": "fold"}, "x-back.png"), ({"tabletop": True}, "x.png")]
)
def test_a_run_that_cannot_avoid_its_input_is_refused(options, name):
    picture("x-back.png")
    before = found()
    with pytest.raises(OutputError, match=r"x-back.png is one of this run's own inputs"):
        deckgen.deck("baby-set", back="x-back.png", card_size="mini", dpi=20, **options).save(name)
    assert found() == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes, and few links")
def test_a_private_key_stays_private_and_a_link_is_kept():
    quiz(hints=True)
    Path("quiz-key.pdf").chmod(0o600)
    Path("quiz.pdf").chmod(0o664)
    Path("quiz-hints.pdf").rename("elsewhere.pdf")
    Path("quiz-hints.pdf").symlink_to("elsewhere.pdf")
    before = found()
    quiz(seed=2, hints=True)
    modes = [stat.S_IMODE(Path(name).stat().st_mode) for name in ("quiz-key.pdf", "quiz.pdf")]
    assert modes == [0o600, 0o664] and found()["quiz-key.pdf"] != before["quiz-key.pdf"]
    assert Path("quiz-hints.kept.pdf").is_symlink()
    assert found()["elsewhere.pdf"] == before["elsewhere.pdf"]


def test_a_name_in_another_case_is_the_same_run_only_where_the_disk_says_so():
    quiz("quiz.pdf", hints=True)
    is_one_name = os.path.lexists("QUIZ.pdf")
    quiz("Quiz.pdf", seed=2)
    apart = set() if is_one_name else {"quiz.pdf", "quiz-key.pdf", "quiz-hints.pdf"}
    assert set(found()) == {"Quiz.pdf", "Quiz-key.pdf"} | apart

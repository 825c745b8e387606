import re
import tomllib

import numpy as np
import pypdfium2
import pytest

import deckgen
from tests.support import DATA, assert_text_is_tidy, pdf_pixels, pdf_texts

MONDAY = """format = 1
title = "Monday circle"
deck = "evenquads"

[[section]]
rules = "quad-collector"

[[section]]
puzzle = "find"
count = 4
difficulty = "easy"
"""
FIND = '[[section]]\npuzzle = "find"\n'


@pytest.fixture
def book(tmp_path):
    def made(text, **options):
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        return deckgen.book(tmp_path / "mine.toml", **{"seed": "s3cr3t", **options})

    return made


def test_no_flags_give_a_handout_and_a_guide(cli):
    ran = cli("book")
    handout, guide, _ = ran.out.splitlines()
    assert ran.status == 0 and re.fullmatch(r"output.starter-[0-9a-f]{6}\.pdf", handout)
    assert guide == handout.replace(".pdf", "-guide.pdf")


def test_a_handout_has_a_cover_page_numbers_and_bookmarks_and_the_guide_the_answers(book):
    result = book(MONDAY, paper="a4")
    handout, guide = result.files("b.pdf").values()
    texts = pdf_texts(handout)
    with pypdfium2.PdfDocument(handout) as pdf:
        marks = [(mark.get_title(), mark.get_dest().get_index()) for mark in pdf.get_toc()]
    assert [title for title, _ in marks] == ["Monday circle", "Quad Collector", "Find the Quads"]
    assert all(title in texts[page] for title, page in marks)
    assert all(f"{title} {page + 1}" in texts[0] for title, page in marks[1:])
    assert all(f"Page {n} of {len(texts)}" in text for n, text in enumerate(texts[1:], 2))
    told = " ".join(pdf_texts(guide))
    assert all(word in told and word not in " ".join(texts) for word in ("s3cr3t", "Hint 1"))
    letters = told.replace(" ", "")
    assert all("".join(a) in letters for puzzle in result.puzzles for a in puzzle.answers)


def test_a_section_with_nothing_to_print_is_in_the_guide_alone(book):
    pause = '[[section]]\ntitle = "Snack break"\nminutes = 70\nnotes = "Apples."\n'
    files = book(pause + FIND + 'title = "Hunt"\nminutes = 5').files("b.pdf")
    handout, guide = (" ".join(pdf_texts(data)) for data in files.values())
    assert "Snack" not in handout and "0:00 70 Snack break 1:10 5 Hunt 1 2" in guide


@pytest.mark.parametrize("form", [{}, {"large_print": True}, {"booklet": True}])
def test_each_version_has_its_own_cover_and_a_class_a_guide_without_answers(book, form):
    result = book(MONDAY + "minutes = 9\nnotes = 'Go round.'", variants=2, **form)
    files = result.files("b.pdf")
    texts, guide = pdf_texts(files["b.pdf"]), " ".join(pdf_texts(files["b-guide.pdf"]))
    assert re.search("Name Version 1", texts[0]) and "Name Version 2" in texts[len(texts) // 2]
    assert "Go round." in guide and not any(puzzle.code in guide for puzzle in result.puzzles)
    assert_text_is_tidy(files["b.pdf"])


def test_json(book):
    data = book(MONDAY).data()
    (sheet,) = data["sheets"]
    assert sheet["student"] is None and len(sheet["puzzles"]) == 4
    assert all(deckgen.check(p["code"], p["answers"]).ok for p in sheet["puzzles"])


def test_a_section_keeps_its_puzzles_when_others_come_change_or_move(book):
    mine, other = FIND + "count = 2\n", FIND + 'title = "Other"\ncount = 2\n'
    alone = book(mine).puzzles
    assert book(other + mine).puzzles[2:] == alone == book(mine + other).puzzles[:2]
    assert book(FIND + '[[section]]\ntext = "Hi"\n' + mine + "minutes = 3").puzzles[1:] == alone
    assert len(set(book(mine + mine).puzzles)) == 4
    named = book(mine + 'name = "a"\ntitle = "Before"').puzzles
    assert book(FIND + 'count = 3\nname = "a"\ntitle = "After"').puzzles[:2] == named


def test_a_worked_example_is_never_also_a_puzzle(book):
    start = 'deck = "baby-socks"\n[[section]]\nexample = "complete"\nfrom = ["red", "blue"]\n'
    shown = deckgen.puzzle("complete", deck="baby-socks", from_=["red", "blue"]).puzzles[0]
    assert (
        shown
        not in book(start + '[[section]]\npuzzle = "complete"\ncount = 18', variants=9).puzzles
    )


def test_no_puzzle_is_in_two_sections(book):
    six = '[[section]]\npuzzle = "complete"\ndeck = "baby-socks"\ncount = 6\n'
    for sheet in book(six * 3, variants=3).sheets:
        assert len({puzzle.code for puzzle in sheet.puzzles}) == 18


def test_the_pictures_of_a_games_rules_are_credited_once_on_each_page(book):
    texts = pdf_texts(book('[[section]]\nrules = "tower"').files("b.pdf")["b.pdf"])
    assert [text.count("Pictures by OpenMoji") for text in texts] == [1, 1]


def test_a_game_with_a_score_sheet_has_it_in_the_handout(book):
    for form in ({}, {"large_print": True}, {"booklet": True}):
        data = book('[[section]]\nrules = "quad-hands"', **form).files("b.pdf")["b.pdf"]
        assert "Quads Out Total" in " ".join(pdf_texts(data))
        assert_text_is_tidy(data)


def test_cards_shrink_a_little_to_save_a_gap_unless_their_width_is_given(book):
    def pages(more):
        recipe = "[[section]]\nlines = 20\n" + FIND + "cards = 12\ninstructions = false\n" + more
        return len(pdf_texts(book(recipe, cover=False, paper="a4").files("b.pdf")["b.pdf"]))

    assert (pages(""), pages('card-width = "17mm"')) == (1, 2)


def test_a_few_lines_to_write_on_do_not_start_a_page(book):
    def pages(first, second):
        recipe = f'[[section]]\nlines = {first}\n[[section]]\ntext = "Why?"\nlines = {second}'
        return pdf_texts(book(recipe, cover=False, paper="a4").files("b.pdf")["b.pdf"])

    assert len(pages(20, 10)) == 1
    assert "Why?" in pages(24, 10)[1]


def test_text_that_names_a_color_which_the_theme_renames_gets_a_note(book, tmp_path):
    deckgen.book("starter", save_recipe=tmp_path / "saved.toml")
    (note,) = deckgen.book(tmp_path / "saved.toml", theme="mono").notes
    assert "saved.toml, section 1: the text says 'color'" in note
    assert deckgen.book(tmp_path / "saved.toml", theme="ink-saver").notes == []
    assert deckgen.book("starter", theme="mono").notes == []
    assert book('[[section]]\ntext = "A hundred cards."', theme="mono").notes == []


def test_defaults_reach_the_sections_that_have_a_use_for_them(book):
    top = 'deck = "spot-it"\norder = 3\ncount = 2\nanswers = 1\n'
    result = book(top + '[[section]]\npuzzle = "spot"\n' + FIND + 'deck = "set"\ncount = 1')
    spot, _, find = result.puzzles
    assert len(spot.cards[0].symbols) == 4 and len(find.answers) == 1


def test_the_command_line_overrides_the_recipe(book):
    recipe = 'theme = "mono"\npaper = "a3"\nbooklet = true\nseed = "own"\n' + MONDAY
    typed = {"theme": "classic", "paper": "a4", "booklet": False, "title": "New"}
    result = book(recipe, count=2, difficulty="medium", deck="evenquads-32", **typed)
    plain = MONDAY.replace("easy", "medium").replace("4", "2").replace("evenquads", "evenquads-32")
    assert result.files("b.pdf") == book(plain, paper="a4", title="New").files("b.pdf")
    assert book(recipe, seed=None).seed == "own"
    with pytest.raises(deckgen.OptionError, match=r"--deck does not apply .*--save-recipe"):
        deckgen.book("starter", deck="set")


def test_a_recipes_text_is_printed_as_typed(book):
    typed = "{{ 7*7 }} <b>&amp;</b> **bold** {% x %} # \\n"
    keys = "".join(f"{key} = '{key}: {typed}'\n" for key in ("title", "text", "notes"))
    files = book(f"title = '{typed}'\n[[section]]\n{keys}").files("b.pdf")
    handout, guide = (" ".join(pdf_texts(data)) for data in files.values())
    assert f"title: {typed} text: {typed}" in handout and f"notes: {typed}" in guide


def test_long_text_runs_over_pages_at_full_size(book):
    words = " ".join(f"w{n}" for n in range(4000))
    question = f'questions = [{{ask = "Why?", expect = "{words}"}}]'
    recipe = f'title = "{"Long " * 150}"\n[[section]]\ntext = "{words}"\n{question}'
    for data in book(recipe).files("b.pdf").values():
        texts = pdf_texts(data)
        assert len(texts) > 3 and " ".join(re.findall(r"w\d+", " ".join(texts))) == words
        assert_text_is_tidy(data)


@pytest.mark.parametrize("count", [3, 6, 7])
def test_a_folded_booklet_reads_in_order(book, count):
    sections = (f'[[section]]\ntext = "Part{n}"\nnew-page = true\n' for n in range(2, count + 2))
    data = book('title = "Part1"\n' + "".join(sections), booklet=True, paper="a4").files("b.pdf")
    halves = []
    with pypdfium2.PdfDocument(data["b.pdf"]) as pdf:
        for page in pdf:
            (width, height), text = page.get_size(), page.get_textpage()
            assert (round(width), round(height)) == (842, 595)
            halves.append(
                [text.get_text_bounded(x, 0, x + width / 2, height) for x in (0, width / 2)]
            )
    # Going in from the outside, a sheet shows its front's right half and then its back's left.
    sheets = list(zip(halves[::2], halves[1::2], strict=True))
    read = [half for front, back in sheets for half in (front[1], back[0])]
    read += [half for front, back in reversed(sheets) for half in (back[1], front[0])]
    expected = [f"Part{n}" for n in range(1, count + 2)] + ["Notes"] * (-(count + 1) % 4)
    assert [half.split()[0] for half in read] == expected
    assert b"DuplexFlipShortEdge" in data["b.pdf"]


def test_large_print_has_type_of_16_points(book):
    def points(**options):
        data = book('[[section]]\ntext = "HHH"', cover=False, **options).files("b.pdf")["b.pdf"]
        with pypdfium2.PdfDocument(data) as pdf:
            text = pdf[0].get_textpage()
            _, bottom, _, top = text.get_charbox(text.get_text_range().index("HHH"))
        return (top - bottom) / 0.66

    assert points() < 12 and 16 <= points(large_print=True) < 18


def test_a_mono_book_has_no_color(book):
    for data in book(MONDAY, theme="mono").files("b.pdf").values():
        for page in range(len(pdf_texts(data))):
            assert np.ptp(pdf_pixels(data, 30, page), axis=2).max() == 0


def test_a_saved_recipe_holds_the_command_line_and_finds_its_files(book, tmp_path):
    (tmp_path / "names.txt").write_text("Ada Ek\nBo Li\n")
    odd = "a " * 44 + 'abc - d \\\\ \\"\\"\\" \\u0007 ' + "b " * 60
    recipe = (DATA / "format-1" / "recipe.toml").read_text("utf-8") + f'text = "{odd}"'
    target = tmp_path / "else" / "where.toml"
    first = book(recipe, roster=tmp_path / "names.txt", count=1, save_recipe=target)
    assert tomllib.loads(target.read_text("utf-8"))["roster"] == "../names.txt"
    assert deckgen.book(target).files("b.pdf") == first.files("b.pdf")


def test_saving_a_recipe_writes_only_that_and_never_over_a_file(cli, tmp_path):
    assert cli("book", "starter", "--save-recipe", "mine.toml").status == 0
    assert [path.name for path in tmp_path.iterdir()] == ["mine.toml"]
    (tmp_path / "mine.toml").write_text("# my work")
    ran = cli("book", "starter", "--save-recipe", "mine.toml")
    assert ran.status == 2 and "is there already" in ran.err
    assert (tmp_path / "mine.toml").read_text() == "# my work"
    assert "ends in .toml" in cli("book", "--save-recipe", "mine.pdf").err


def test_an_unknown_book_gets_the_nearest(cli):
    assert "Did you mean 'set-club'?" in cli("book", "setclub").err


def test_a_typed_form_of_key_wins_over_the_recipes_other():
    def texts(**options):
        files = deckgen.book("linear-algebra", seed=1, **options).files("b.pdf")
        return [" ".join(pdf_texts(data)) for data in files.values()]

    (handout, guide), (compact_handout, compact_guide) = texts(), texts(compact_key=True)
    assert "sum mod 2" in guide and "sum mod 2" not in compact_guide
    assert compact_handout == handout
    assert len(texts(explain="algebra")[1]) > len(guide), "its compact answers are in full too"
    with pytest.raises(deckgen.OptionError, match=r"^--compact-key has no room for --explain"):
        deckgen.book("linear-algebra", compact_key=True, explain="algebra")


@pytest.mark.parametrize("name", ["starter", "little-ones", "projective-planes"])
@pytest.mark.parametrize(("theme", "count"), [("mono", 1), ("classic", 0)])
def test_the_guide_prints_decks_in_the_handouts_theme(name, theme, count):
    guide = deckgen.book(name, theme=theme, seed=1).files("b.pdf")["b-guide.pdf"]
    commands = re.findall(r"“(deckgen deck [^”]+)”", " ".join(pdf_texts(guide)[0].split()))
    assert {len(re.findall(r"--theme mono$", command)) for command in commands} == {count}

"""Refusals and notes carry their options as data, so that each front can name them its own way."""

import ast
import copy
import pickle
import re
from pathlib import Path

import pytest

import deckgen
from deckgen import commands, limits
from deckgen.errors import DeckgenError, LimitError, OptionError, listed, unknown
from deckgen.messages import Message, joined, mention, worded

RAW_FLAG = re.compile(r"(?<![\w{-])--[a-z]")
SOURCE = Path(deckgen.__file__).parent
FOR_A_TERMINAL = ("cli/", "studio/server.py", "studio/calls.py", "commands/listing.py")
FOR_A_TERMINAL += ("commands/book/words.py",)  # It puts a command to type in the guide.
KEYS = {field.key for name in commands.COMMANDS for field in commands.load(name).fields}
REFUSALS = [error.__name__ for error in (DeckgenError, *DeckgenError.__subclasses__())]
# The functions that tell the user something, and which of their arguments are the words.
TELLERS = dict.fromkeys([*REFUSALS, "note", "progress", "unknown"], slice(1))
TELLERS |= {"track": slice(1, 2), "require": slice(1, 2), "none_found": slice(2)}


def marked(key, value):
    return f"<{key}={value}>"


def strings(source):
    """The text constants of some source, less its docstrings."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    texts = (n for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str))
    return [node.value for node in texts if id(node) not in docstrings]


def raw_flags(source):
    """A command to type keeps its flags."""
    texts = (re.sub(r"'deckgen [^']*'|: (deckgen|brew) .*", "", text) for text in strings(source))
    return [text for text in texts if RAW_FLAG.search(text)]


def sources():
    paths = {path.relative_to(SOURCE).as_posix(): path for path in SOURCE.rglob("*.py")}
    return {name: path.read_text("utf-8") for name, path in paths.items()}


def test_no_message_holds_a_raw_flag():
    assert raw_flags('raise OptionError(f"Of {n} cards, --pick can be 5.")')
    found = {
        n: raw_flags(text) for n, text in sources().items() if not n.startswith(FOR_A_TERMINAL)
    }
    assert {name: texts for name, texts in found.items() if texts} == {}


def test_messages_mention_only_options_that_exist():
    texts = " ".join(text for source in sources().values() for text in strings(source))
    keys = {key.removeprefix("no-") for key in re.findall(r"\{--([\w-]+)", texts)}
    assert "cards" in keys
    assert keys <= KEYS


def test_templates_are_not_put_together():
    glued = [
        f"{name}:{node.lineno}"
        for name, source in sources().items()
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Message"
        if isinstance(node.args[0], ast.JoinedStr | ast.BinOp)
    ]
    assert glued == []


def told(node):
    """What a call or an assignment tells the user."""
    if isinstance(node, ast.Call):
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        return node.args[TELLERS.get(name, slice(0))]
    is_summary = any(getattr(t, "attr", "") == "summary" for t in assigned(node))
    return [node.value] if is_summary else []


def assigned(node):
    if isinstance(node, ast.Assign):
        return node.targets
    return [node.target] if isinstance(node, ast.AugAssign | ast.AnnAssign) and node.value else []


def is_plain(node):
    """Whether this is text that no catalog can translate."""
    match node:
        case ast.Constant(str(text)):
            return bool(text)
        case ast.IfExp(_, first, second):
            return is_plain(first) or is_plain(second)
        case ast.Call(ast.Name("str") | ast.Attribute(_, "join" | "format" | "capitalize")):
            return True
    return isinstance(node, ast.JoinedStr | ast.BinOp)


def untranslatable(source):
    """The lines that tell the user plain text, at once or by way of a variable."""
    lines = set()
    for function in ast.walk(ast.parse(source)):
        if isinstance(function, ast.FunctionDef):
            nodes = list(ast.walk(function))
            plain = {ast.unparse(t) for n in nodes for t in assigned(n) if is_plain(n.value)}
            texts = (text for node in nodes for text in told(node))
            lines |= {t.lineno for t in texts if is_plain(t) or getattr(t, "id", "") in plain}
    return sorted(lines)


@pytest.mark.parametrize(
    "line",
    [
        'raise OptionError("No cards.", "cards")',
        'report.note(f"{n} cards.")',
        'why = Message("No.") + rest; raise InputError(why)',
        "raise LimitError(str(error))",
        'report.track(pages, "Drawing" if n else Message("Writing"))',
        'self.summary += " Fold it."',
    ],
)
def test_plain_text_is_noticed(line):
    assert untranslatable(f"def tell():\n    {line}") == [2]


def test_refusals_notes_and_progress_can_be_translated():
    found = [
        f"{name}:{line}"
        for name, source in sources().items()
        # The site's two pass on what its page has worded already.
        if not name.startswith(("cli/", "studio/server.py", "site/parts.py", "site/codec.py"))
        for line in untranslatable(source)
    ]
    assert found == []


def test_a_message_reads_with_flags_and_can_be_worded_otherwise():
    message = Message("Of {n:,}, {--pick} is {--cards:{more}} or {--as:dots}.", n=1000, more=12)
    assert message == "Of 1,000, --pick is --cards 12 or --as dots."
    assert worded(message, marked) == "Of 1,000, <pick=> is <cards=12> or <as=dots>."


def test_users_text_stays_text():
    typed = "{--seed} --seed {0} {"
    message = joined([Message("{--title} is {typed}", typed=typed), typed])
    assert worded(message, marked) == f"<title=> is {typed} {typed}"
    assert pickle.loads(pickle.dumps(message)) == copy.deepcopy(message) == message


def test_options_outlive_the_shared_phrases():
    both = listed([mention("order"), mention("cards", "CARD")], "and")
    assert (both, worded(both, marked)) == ("--order and CARD", "<order=> and <cards=>")
    assert worded(unknown(mention("crop"), "x", []), marked) == "There is no <crop=> 'x'."
    with pytest.raises(LimitError) as caught:
        limits.TABLE.check(41, mention("from"))
    assert worded(caught.value.message, marked).startswith("<from=>: the limit is 40")


def test_a_refusal_is_plain_text_to_a_program():
    with pytest.raises(OptionError) as caught:
        deckgen.deck("set", order=3, keep=9)
    error = caught.value
    assert error.args == ("--order and --keep do not apply to set, only to spot-it.",)
    assert (type(str(error)), error.option) == (str, "order")
    assert worded(error.message, marked).startswith("<order=> and <keep=> do not")

"""Cutting a template into whole sentences, which a catalog can translate.

    {{ "Choose" if on_screen else "Draw" }} the {{ count | plural("card") }}.

becomes a choice between two messages, "Choose the {count:# card|# cards}." and "Draw the ...".
So the logic stays in the template, where it is written once, and a translator never meets a part
of a sentence. A loop or a `set` does end a message. English never comes this way.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby

from jinja2 import nodes

FILTER = "_translated"
"""The filter that says a message: `english | _translated(context, values)`."""

_WORDING = re.compile(r"[^\W\d_]|[.,;:!?()“”%]")
_SENTENCE_END = re.compile(r"[.!?]”?\s*$|\n[ \t]*\n\s*$")
_AFTER_SENTENCE = re.compile(r"(?<=[.!?])(?=\s)|(?<=\n\n)")
_WHOLE_SENTENCES = ("definition", "principle", "ways")
"""Values that are sentences themselves."""
_MOST_FORKS = 5
"""Each one can double a sentence's messages, and a user's template may have any number."""


@dataclass(frozen=True)
class _Choice:
    test: nodes.Node
    yes: Sequence["_Piece"]
    no: Sequence["_Piece"]


@dataclass(frozen=True)
class _Counted:
    """Words that depend on a count, with `#` for it."""

    count: nodes.Expr
    one: Sequence["_Piece"]
    many: Sequence["_Piece"]


_Piece = str | nodes.Expr | _Choice | _Counted
_Known = Sequence[tuple[nodes.Node, bool]]


def cut(tree: nodes.Template, template: str) -> nodes.Template:
    """The same template, with its words as calls of `FILTER`."""
    for block in list(tree.find_all(nodes.Block)):
        if block.name != "vocabulary":
            block.body = _Cutter(f"{template}:{block.name}").statements(block.body)
    tree.set_lineno(1)
    return tree


def messages(tree: nodes.Template) -> Iterator[tuple[str, str]]:
    """The context and the English of each message in a template that is cut."""
    for call in tree.find_all(nodes.Filter):
        if call.name == FILTER and call.node:
            yield call.args[0].as_const(), call.node.as_const()


@dataclass(frozen=True)
class _Cutter:
    context: str

    def statements(self, body: Sequence[nodes.Node]) -> list[nodes.Node]:
        done: list[nodes.Node] = []
        for is_text, group in groupby(body, _is_text):
            if is_text:
                done.append(nodes.Output(self._said(_pieces(*group), (), 0)))
                continue
            for node in group:
                for name, inner in node.iter_fields(only=("body", "elif_", "else_")):
                    cut_inner = self._branches(inner) if name == "elif_" else self.statements(inner)
                    setattr(node, name, cut_inner)
                done.append(node)
        return done

    def _branches(self, branches: list[nodes.If]) -> list[nodes.If]:
        for branch in branches:
            branch.body = self.statements(branch.body)
        return branches

    def _said(self, pieces: Sequence[_Piece], known: _Known, forks: int) -> list[nodes.Expr]:
        """A choice takes the rest of its sentence into both its branches."""
        said: list[nodes.Expr] = []
        run: list[_Piece] = []
        rest = list(pieces)
        while rest:
            piece = rest.pop(0)
            if not isinstance(piece, _Choice):
                run.append(piece)
                continue
            if decided := [truth for test, truth in known if test == piece.test]:
                rest[:0] = piece.yes if decided[0] else piece.no
                continue
            start, end = len(run), 0
            if forks < _MOST_FORKS and not _is_separator(piece):
                start = max(n for n in range(len(run) + 1) if _is_ended(run[:n]))
                ends = (n for n in range(len(rest)) if _is_ended([*run, piece, *rest[:n]]))
                end = next(ends, len(rest))
            opening, closing, rest = run[start:], rest[:end], rest[end:]
            deeper = forks + bool(opening or closing)
            yes, no = (
                self._said([*opening, *branch, *closing], [*known, (piece.test, truth)], deeper)
                for truth, branch in ((True, piece.yes), (False, piece.no))
            )
            said += [
                *self._paragraphs(run[:start]),
                nodes.CondExpr(piece.test, *map(_glued, (yes, no))),
            ]
            run = []
        return [*said, *self._paragraphs(run)]

    def _paragraphs(self, run: Sequence[_Piece]) -> Iterator[nodes.Expr]:
        """A message for each paragraph, and between them the white space as it was."""
        values: dict[str, nodes.Expr] = {}
        text = "".join(self._written(piece, values) for piece in run)
        for part in filter(None, re.split(r"(\A\s+|\s*\n[ \t]*\n\s*|\0\s*|\s+\Z)", text)):
            names = re.findall(r"\{(\w+)", part.replace("{{", ""))
            if not part.strip("\0 \t\r\n"):
                yield nodes.Const(part.lstrip("\0"))
            elif len(names) == 1 and part == f"{{{names[0]}}}" and names[0] in values:
                yield nodes.Filter(values[names[0]], "say", [], [], None, None)
            else:
                used = dict.fromkeys(name[0].lower() + name[1:] for name in names)
                yield self._message(re.sub(r"[ \t\r\n]+", " ", part), {n: values[n] for n in used})

    def _message(self, english: str, values: dict[str, nodes.Expr]) -> nodes.Expr:
        if not values and not _WORDING.search(english):
            return nodes.Const(english.format())
        pairs = nodes.Dict([nodes.Pair(nodes.Const(name), value) for name, value in values.items()])
        arguments = [nodes.Const(self.context), pairs]
        return nodes.Filter(nodes.Const(english), FILTER, arguments, [], None, None)

    def _written(self, piece: _Piece, values: dict[str, nodes.Expr]) -> str:
        """A piece as it stands in a message. Its values are added to `values`."""
        if isinstance(piece, str):
            return piece.replace("{", "{{").replace("}", "}}")
        if isinstance(piece, _Counted):
            one, many = (
                "".join(self._written(p, values) for p in s) for s in (piece.one, piece.many)
            )
            return f"{{{self._named(piece.count, values)}:{one}|{many}}}"
        assert not isinstance(piece, _Choice)
        if isinstance(piece, nodes.Filter) and piece.name == "sentence" and piece.node:
            name = self._named(piece.node, values)
            return f"{{{name[0].upper()}{name[1:]}}}"
        return f"{{{self._named(piece, values)}}}" + "\0" * _is_sentence(piece)

    def _named(self, value: nodes.Expr, values: dict[str, nodes.Expr]) -> str:
        name = base = re.sub("[^a-z0-9_]", "", _name(value).lower()).lstrip("_0123456789") or "it"
        value = self._with_tables(value)
        number = 1
        while values.setdefault(name, value) != value:
            number += 1
            name = f"{base}_{number}"
        return name

    def _with_tables(self, value: nodes.Expr) -> nodes.Expr:
        """In `{"row": "Row"}[what]` and `["top", "bottom"][place]`, each text is a message."""
        match value:
            case nodes.Getitem(node=nodes.Dict(items=pairs), arg=key):
                table = [nodes.Pair(pair.key, self._entry(pair.value)) for pair in pairs]
                return nodes.Getitem(nodes.Dict(table), key, "load")
            case nodes.Getitem(node=nodes.List(items=items), arg=key):
                return nodes.Getitem(nodes.List([*map(self._entry, items)]), key, "load")
        return value

    def _entry(self, value: nodes.Expr) -> nodes.Expr:
        return _glued(self._said(_pieces(value), (), 0))


def _is_text(node: nodes.Node) -> bool:
    if isinstance(node, nodes.If):
        return all(map(_is_text, (*node.body, *node.elif_, *node.else_)))
    return isinstance(node, nodes.Output)


def _pieces(*parts: nodes.Node) -> list[_Piece]:
    return list(chain.from_iterable(map(_pieces_of, parts)))


def _pieces_of(node: nodes.Node) -> Sequence[_Piece]:
    match node:
        case nodes.TemplateData(data=text) | nodes.Const(value=str(text)):
            return [part for part in _AFTER_SENTENCE.split(text) if part]
        case nodes.Output(nodes=inner) | nodes.Concat(nodes=inner):
            return _pieces(*inner)
        case nodes.If():
            otherwise = _pieces(*node.else_)
            for branch in reversed([node, *node.elif_]):
                otherwise = [_Choice(branch.test, _pieces(*branch.body), otherwise)]
            return otherwise
        case nodes.CondExpr(
            test=nodes.Compare(expr=count, ops=[nodes.Operand(op="eq", expr=nodes.Const(value=1))]),
            expr1=nodes.Const(value=str(one)),
            expr2=nodes.Const(value=str(many)),
        ) if _fit_a_choice(one, many):
            return [_Counted(count, [one], [many])]
        case nodes.CondExpr(test=test, expr1=yes, expr2=no):
            return [_Choice(test, _pieces(yes), _pieces(no) if no else [])]
        case nodes.Filter(
            name="plural", node=nodes.Expr() as count, args=[noun, *nouns], kwargs=[]
        ):
            singular = _pieces(noun)
            plural = _pieces(*nouns) or [*singular, "s"]
            if _fit_a_choice(*singular, *plural):
                return [_Counted(count, ["# ", *singular], ["# ", *plural])]
    assert isinstance(node, nodes.Expr)
    return [node]


def _fit_a_choice(*pieces: _Piece) -> bool:
    """Whether they can stand in `{count:one|many}`, where '#' and '|' have a meaning."""
    return not any(
        isinstance(piece, _Choice) or (isinstance(piece, str) and re.search("[#|]", piece))
        for piece in pieces
    )


def _is_separator(choice: _Choice) -> bool:
    """As in `{{ ", " if not loop.last }}`."""
    return any(name.name == "loop" for name in choice.test.find_all(nodes.Name))


def _is_sentence(piece: _Piece) -> bool:
    return isinstance(piece, nodes.Name) and piece.name in _WHOLE_SENTENCES


def _is_ended(pieces: Sequence[_Piece]) -> bool:
    """Whether no sentence is left open after these, whichever way their choices go."""
    for place in reversed(range(len(pieces))):
        piece = pieces[place]
        if isinstance(piece, _Choice):
            open_ones = [b for b in (piece.yes, piece.no) if _is_blank(b)]
            if not all(_is_blank(b) or _is_ended(b) for b in (piece.yes, piece.no)):
                return False
            if not open_ones:
                return True
        elif not isinstance(piece, str):
            return _is_sentence(piece)
        elif _SENTENCE_END.search(piece):
            return True
        elif piece.strip():
            return False
    return True


def _is_blank(pieces: Sequence[_Piece]) -> bool:
    return all(isinstance(piece, str) and not piece.strip() for piece in pieces)


def _glued(parts: Sequence[nodes.Expr]) -> nodes.Expr:
    return parts[0] if len(parts) == 1 else nodes.Concat([nodes.Const(""), *parts])


def _name(value: nodes.Node | None) -> str:
    """What a translator sees a value called."""
    match value:
        case nodes.Name(name="rule") | nodes.Getattr(node=nodes.Name(name="rule"), attr="name"):
            return "group"
        case nodes.Name(name=name):
            return name
        case nodes.Getattr(node=inner, attr="word"):
            return _name(inner)
        case nodes.Getattr(node=inner, attr="plural"):
            return _name(inner) + "s"
        case nodes.Getattr(attr=attribute):
            return attribute
        case nodes.Getitem(node=nodes.Name(name="item" | "nouns"), arg=nodes.Const(value=place)):
            return "items" if place else "item"
        case nodes.Getitem(node=nodes.Dict() | nodes.List(), arg=key):
            return _name(key)
        case nodes.Getitem(node=inner, arg=nodes.Const(value=int(place))):
            return f"{_name(inner)}_{place + 1}"
        case nodes.Filter(node=inner, name="length"):
            return _name(inner) + "_count"
        case nodes.Call(node=nodes.Getattr(node=inner)):
            return _name(inner)
        case nodes.Getitem(node=inner) | nodes.Filter(node=inner):
            return _name(inner)
        case nodes.Add(left=left, right=right):
            return f"{_name(left)}_plus_{_name(right)}"
        case nodes.Sub(left=left, right=right):
            return f"{_name(left)}_less_{_name(right)}"
        case nodes.Const(value=constant):
            return str(constant)
    return "value"

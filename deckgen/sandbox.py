"""The Jinja2 environment for users' templates: sandboxed, and bounded in time and memory.

Every value that a template computes is charged, by its size, to one budget. That bounds loops and
all work that is linear in its input. What can grow faster is charged beforehand, or left out.
"""

import re
from collections.abc import Callable, ItemsView, Iterator, KeysView, Mapping, ValuesView
from contextlib import contextmanager
from functools import wraps
from itertools import islice
from typing import Any

from jinja2 import Undefined, nodes, pass_context
from jinja2.exceptions import SecurityError
from jinja2.runtime import BlockReference, Context, LoopContext, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace
from jinja2.visitor import NodeTransformer

from deckgen import limits
from deckgen.messages import Message

_LEFT_OUT = """center filesizeformat indent pprint random round slice striptags tojson urlize
wordwrap xmlattr"""
_METHODS = """capitalize casefold count cycle endswith get index items keys lower partition
removeprefix removesuffix split startswith strip title upper values"""
_ITEM = 20
"""What a value costs, beside one for each character."""


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**", "%"})
    _spent = 0
    _depth = 0

    def __init__(self, filters: Mapping[str, Callable[..., Any]], **settings: Any) -> None:
        super().__init__(optimized=False, **settings)
        del self.globals["lipsum"], self.globals["cycler"], self.globals["joiner"]
        offered = {**self.filters, **filters}
        self.filters = {
            name: self._metered(name, function)
            for name, function in offered.items()
            if name not in _LEFT_OUT.split()
        }
        tests: Mapping[str, Any] = self.tests
        self.tests = {name: self._metered(name, test) for name, test in tests.items()}
        # Taking the context keeps Jinja from working a value out while it compiles.
        self.filters["_charged"] = pass_context(lambda _, value: self._charged(value))

    def metered(self, tree: nodes.Template) -> nodes.Template:
        """A template's tree, with a charge on each of its expressions."""
        return _Metering().visit(tree).set_environment(self)  # type: ignore[no-any-return]

    @contextmanager
    def budget(self) -> Iterator[None]:
        """One budget for a block and for all the phrases that it says."""
        self._spent = self._spent if self._depth else 0
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**":
            raise SecurityError(Message("powers are not allowed."))
        if operator == "%":
            self._before("format", (left, right))
        elif isinstance(left, int) != isinstance(right, int):
            times, part = (left, right) if isinstance(left, int) else (right, left)
            if not isinstance(part, float):
                self._spend(max(times, 0) * self._cost(part))
        return super().call_binop(context, operator, left, right)

    def is_safe_callable(self, obj: Any) -> bool:
        """Templates may call their own parts and plain methods of text, but not the engine."""
        if isinstance(obj, Macro | BlockReference | LoopContext | Undefined):
            return True
        if isinstance(getattr(obj, "__self__", None), str | dict | list | tuple | LoopContext):
            return obj.__name__ in _METHODS.split()
        return any(obj is function for function in self.globals.values())

    def _metered(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """A filter or test that pays for its input, also when `map` or `select` calls it."""
        skip = hasattr(function, "jinja_pass_arg")

        @wraps(function)
        def metered(*args: Any, **named: Any) -> Any:
            self._before(name, (*args[skip:], *named.values()))
            return self._charged(function(*args, **named))

        return metered

    def _before(self, name: str, values: tuple[Any, ...]) -> None:
        first, rest = self._cost(values[:1]), self._cost(values[1:])
        self._spend(first + rest)
        if name in ("join", "replace", "trim") and hasattr(values[0], "__len__"):
            self._spend(len(values[0]) * rest // _ITEM)
        elif name == "batch":
            self._spend(rest * sum(abs(v) for v in values[1:] if isinstance(v, int)))
        elif name == "sum" and any(isinstance(v, list | tuple) for v in values[1:]):
            raise SecurityError(Message("sum adds numbers only."))
        elif name == "format":
            pattern = str(values[0])
            if re.search(r"[%)][-+ #0-9.]*(\*|[0-9]{3})", pattern):
                raise SecurityError(Message("a format may be at most 99 characters wide."))
            self._spend(pattern.count("%") * rest)

    def _charged(self, value: Any) -> Any:
        if isinstance(value, Iterator) and not isinstance(value, LoopContext):
            value = list(islice(value, limits.TEMPLATE_WORK.most))
        self._spend(self._cost(value))
        return value

    def _cost(self, value: Any) -> int:
        """The size of a value and of all that is in it, counted only as far as the budget goes."""
        cost, pending = 0, [value]
        while pending and cost <= limits.TEMPLATE_WORK.most:
            match item := pending.pop():
                case str():
                    cost += len(item)
                case int():
                    cost += item.bit_length() ** 2 // 1000
                case range():
                    cost += _ITEM * len(item)
                case Namespace():
                    pending.append(item._Namespace__attrs)
                case dict():
                    pending += item.items()
                    cost += _ITEM * len(item)
                case list() | tuple() | KeysView() | ValuesView() | ItemsView():
                    pending += item
                    cost += _ITEM * len(item)
        return cost + _ITEM

    def _spend(self, cost: int) -> None:
        self._spent += cost
        if self._spent > (limit := limits.TEMPLATE_WORK).most:
            raise SecurityError(
                Message(
                    "it does too much: the limit is {most:,} {what}.",
                    most=limit.most,
                    what=limit.what,
                )
            )


class _Metering(NodeTransformer):
    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        node = super().generic_visit(node)
        # These are parts of other nodes' syntax. Filters pay for themselves.
        is_part = isinstance(node, nodes.Slice | nodes.NSRef | nodes.Filter)
        if not isinstance(node, nodes.Expr) or is_part or getattr(node, "ctx", "load") != "load":
            return node
        return nodes.Filter(node, "_charged", [], [], None, None, lineno=node.lineno)

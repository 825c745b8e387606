"""A job: a function of one options dataclass, called with that dataclass's arguments."""

import inspect
import typing
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

from deckgen import options, report
from deckgen.errors import OptionError
from deckgen.messages import Message
from deckgen.output.results import Result
from deckgen.paths import recording_inputs

P = ParamSpec("P")
R = TypeVar("R", bound=Result, covariant=True)
T = TypeVar("T")


class Job(Generic[P, R]):
    """The function's docstring is the command's help; its indented lines are examples."""

    def __init__(self, declared: Callable[P, T], function: Callable[[T], R]) -> None:
        self.options = typing.cast(type, declared)
        self._function: Callable[[Any], R] = function
        self.__doc__ = inspect.getdoc(function)
        self.__name__ = function.__name__

    @property
    def fields(self) -> tuple[options.Field, ...]:
        return options.fields_of(self.options)

    @property
    def result(self) -> type[Result]:
        return typing.cast("type[Result]", typing.get_type_hints(self._function)["return"])

    @property
    def __signature__(self) -> inspect.Signature:
        return inspect.signature(self.options).replace(return_annotation=self.result)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        names = [field.name for field in self.fields if field.positional]
        if len(args) > len(names) or not kwargs.keys().isdisjoint(names[: len(args)]):
            raise OptionError(
                Message(
                    "{job}() takes ({names}) once each, and the rest by name.",
                    job=self.__name__,
                    names=", ".join(names),
                )
            )
        return self.run(dict(zip(names, args, strict=False)) | kwargs)

    def run(self, given: Mapping[str, object]) -> R:
        """Do the job with values from any front: typed text, TOML or Python."""
        notes: list[str] = []
        inputs: set[Path] = set()
        with report.collecting(notes), recording_inputs(inputs):
            asked: object = options.build(self.options, given)
            options.refuse_inapplicable(asked)
            result = self._function(asked)
        result.notes.extend(notes)
        result._inputs.update(inputs)
        return result


def job(declared: Callable[P, T]) -> Callable[[Callable[[T], R]], Job[P, R]]:
    return lambda function: Job(declared, function)

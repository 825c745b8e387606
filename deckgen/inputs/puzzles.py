"""The settings of all kinds of puzzle together, as commands and recipes take them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, get_type_hints

from deckgen.engine import registry
from deckgen.engine.settings import Settings
from deckgen.errors import listed
from deckgen.options import Option


def _gathered() -> type:
    """One dataclass of the shared settings and each kind's own, in the order of the help."""
    groups = registry.setting_groups()
    hints: dict[str, object] = {}
    for group in groups:
        hints |= get_type_hints(group, include_extras=True)
    tasks = {kind.name: kind.task_names for kind in registry.kinds() if kind.task_names}
    names, topic = sum(tasks.values(), ()), ", ".join(tasks)
    task = Option(f"{listed(names)}.", "TASK", main=True, suggest=lambda: names, topic=topic)
    hints |= {"task": Annotated[str | None, task], "from_": hints.pop("from_")}
    made = type("PuzzleSettings", groups, {"__annotations__": hints, "__module__": __name__})
    return dataclass(frozen=True, kw_only=True)(made)


if TYPE_CHECKING:
    # A type checker cannot go looking for kinds, so it is told. A test keeps this list whole.
    from deckgen.kinds.packed import PackedSettings
    from deckgen.kinds.slide import SlideSettings
    from deckgen.kinds.square import SquareSettings
    from deckgen.kinds.translate import TranslateSettings

    @dataclass(frozen=True, kw_only=True)
    class PuzzleSettings(
        Settings, PackedSettings, SlideSettings, SquareSettings, TranslateSettings
    ):
        pass
else:
    PuzzleSettings = _gathered()

"""The commands that one view offers. Nothing else can be done, so whoever is shown less can do less."""

import unicodedata
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias, TypeVar

from companion.common.messages import Words
from companion.presenter.views import Control, Value
from models.pictures import Picture

Action: TypeAlias = Callable[[], object]
_T = TypeVar("_T", int, str, tuple[float, float])
_LARGEST, _LONGEST = 999_999, 200


class Item(NamedTuple):
    """A control with what it does, before a view offers it."""

    control: Control
    action: Action | None


def item(id: str, label: Words, action: Action | None, **looks: Any) -> Item:
    """With no `action`, it is greyed out."""
    return Item(Control(id, label, action is not None, **looks), action)


@dataclass(frozen=True)
class Offer:
    deed: Callable[..., object]
    takes: type | None
    closes: bool


class Offers:
    """A command closes the sheet that offers it, unless it `stays`."""

    def __init__(self, prefix: str = "") -> None:
        self.commands: dict[str, Offer] = {}
        self.pictures: dict[str, Picture] = {}
        self._prefix = prefix

    def __call__(
        self, id: str, label: Words, action: Action | None, *, stays: bool = False, **looks: Any
    ) -> Control:
        if action:
            self._add(id, action, None, stays)
        return Control(self._prefix + id, label, action is not None, **looks)

    def all(self, items: Iterable[Item]) -> tuple[Control, ...]:
        offered = []
        for control, action in items:
            if action:
                self._add(control.id, action, None, False)
            offered.append(replace(control, id=self._prefix + control.id))
        return tuple(offered)

    def entry(self, id: str, takes: type, deed: Callable[[_T], object], *, stays: bool = False) -> str:
        """For a number, some text or a point."""
        self._add(id, deed, takes, stays)
        return self._prefix + id

    def picture(self, picture: Picture | None) -> str:
        """Its key, which is the same for as long as the picture is. Blank for none."""
        if picture is None:
            return ""
        self.pictures[key := f"{zlib.crc32(picture[::8].tobytes()):x}-{picture.size:x}"] = picture
        return key

    def _add(self, id: str, deed: Callable[..., object], takes: type | None, stays: bool) -> None:
        assert self._prefix + id not in self.commands, id
        self.commands[self._prefix + id] = Offer(deed, takes, bool(self._prefix) and not stays)


def fits(value: Value, takes: type | None) -> bool:
    if takes is None or type(value) is not takes:
        return takes is None and value is None
    if isinstance(value, str):
        return len(value) <= _LONGEST and not any(
            unicodedata.category(each) in ("Cc", "Cs") for each in value
        )
    return all(abs(each) <= _LARGEST for each in (value if isinstance(value, tuple) else [value or 0]))

"""Settings as a flat mapping, with dotted keys such as `screen.layout`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from operator import attrgetter
from typing import Any

import msgspec
from msgspec import structs

from snapbox.store.settings import Settings


def _annotations(section: type[msgspec.Struct], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, kind in section.__annotations__.items():
        if isinstance(kind, type):
            yield from _annotations(kind, f"{name}.")
        else:
            yield prefix + name, kind


ANNOTATIONS = dict(_annotations(Settings))
"""Every setting, in the order of the file."""


def value_of(settings: Settings, key: str) -> Any:
    return attrgetter(key)(settings)


def replaced(settings: Settings, values: Mapping[str, object]) -> Settings:
    """Nothing is checked here."""
    for key, value in values.items():
        section, _, name = key.rpartition(".")
        if section:
            name, value = section, structs.replace(getattr(settings, section), **{name: value})
        settings = structs.replace(settings, **{name: value})
    return settings


def plain_name(name: str) -> str:
    """`Reduced-Motion` and `reduced motion` are both `reduced_motion`."""
    return "_".join(name.lower().replace("-", " ").split())


def converted(key: str, value: object) -> object:
    """The value as its setting's type. If it is not allowed, the error says what is."""
    for spelling in _spellings(value) if key in ANNOTATIONS else ():
        with suppress(msgspec.ValidationError, UnicodeError):
            return msgspec.convert(spelling, ANNOTATIONS[key], strict=False)
    from snapbox.store import advice

    raise advice.wrong_value(key, value) if key in ANNOTATIONS else advice.wrong_key(key)


def _spellings(value: object) -> Iterator[object]:
    yield value
    if isinstance(value, str):
        yield plain_name(value).replace("_", "-")
    if isinstance(value, list):  # digit keys, written without quotes
        yield [str(item) if type(item) is int and 0 <= item <= 9 else item for item in value]

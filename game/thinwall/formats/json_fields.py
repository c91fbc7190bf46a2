"""JSON objects as people edit them: keys in any letter case, and fields of their own beside ours.

Values stay as raw bytes until they are wanted. So a user's field is written back as it was, and a
large file that is wrong is refused before it has been turned into objects.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar, get_args, get_origin

import msgspec
from msgspec import Raw

from thinwall.common.errors import quoted
from thinwall.common.wording import plain
from thinwall.level.model.extras import Extras

Model = TypeVar("Model", bound=msgspec.Struct)
Fields = dict[str, Raw]


class Entry(NamedTuple):
    """One JSON object."""

    ours: Fields
    """The fields that we give a meaning, under their proper names."""
    extras: Extras

    def leaving_to_user(self, names: Iterable[str]) -> "Entry":
        """The same object, with these fields among the user's own."""
        moved = {name: self.ours[name] for name in names}
        ours = {name: raw for name, raw in self.ours.items() if name not in moved}
        return Entry(ours, self.extras + _as_extras(moved))


def split(fields: Fields, model: type[msgspec.Struct]) -> Entry:
    """The fields that `model` has, and the others."""
    names = model.__struct_fields__
    ours = {}
    others = {}
    for key, raw in fields.items():
        name = key if key in names or plain(key) in fields else plain(key)
        if name in names and name not in ours:
            ours[name] = raw
        else:
            others[key] = raw
    return Entry(ours, _as_extras(others) if others else ())


def _as_extras(fields: Fields) -> Extras:
    return tuple((key, msgspec.json.format(raw, indent=0)) for key, raw in fields.items())


def fault_in(value: Raw, model: type[msgspec.Struct], key: str) -> str:
    """Why `value` cannot be that field of the model. Empty if it can."""
    try:
        if allowed := _words(model).get(key):
            word = plain(decode(value, str))
            return "" if word in allowed else f"{quoted(word)} is none of {', '.join(allowed)}"
        decode(value, _types(model)[key])
    except msgspec.ValidationError as error:
        return str(error)
    return ""


def decoded(fields: Mapping[str, Raw], model: type[Model], where: str = "") -> Model:
    """A `model` from its own fields. `where` is their place in the file, for messages."""
    try:
        words = {key: plain(decode(fields[key], str)) for key in _words(model) if key in fields}
        result: Model = decode(msgspec.json.encode({**fields, **words}), model)
    except msgspec.ValidationError as error:
        for key in _types(model):
            if key in fields and (fault := fault_in(fields[key], model, key)):
                raise wrong(f"{where}.{key}" if where else key, fault) from None
        raise wrong(where, error) from None
    return result


def wrong(where: str, fault: object) -> msgspec.ValidationError:
    return msgspec.ValidationError(f"{where}: {fault}" if where else str(fault))


def decode(data: str | bytes | Raw, kind: Any) -> Any:
    return _decoder(kind).decode(data)


def encode(value: object) -> bytes:
    return _ENCODER.encode(value)


def _as_dict(value: object) -> dict[Any, Any]:
    if not isinstance(value, Mapping):
        raise TypeError(f"{value!r:.60} is not plain data")
    return dict(value)


_ENCODER = msgspec.json.Encoder(enc_hook=_as_dict)


def with_extras(ours: Mapping[str, object], extras: Extras) -> dict[str, object]:
    return {**ours, **{key: Raw(value) for key, value in extras if key not in ours}}


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, strict=False)


@cache
def _types(model: type[msgspec.Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(model)}


@cache
def _words(model: type[msgspec.Struct]) -> dict[str, tuple[str, ...]]:
    """The fields whose value comes from a fixed list, each with its list."""
    types = _types(model).items()
    return {name: get_args(kind) for name, kind in types if get_origin(kind) is Literal}

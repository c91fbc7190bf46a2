"""JSON objects as people edit them: keys in any letter case, and fields of their own beside ours.

Values stay as raw bytes until they are wanted. So a user's field is written back as it was, and a
large file that is wrong is refused before it has been turned into objects.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import Raw

from thinwall.cavern.room import Extras
from thinwall.common.errors import quoted
from thinwall.common.wording import plain

Model = TypeVar("Model", bound=msgspec.Struct)


Fields = dict[str, Raw]


def split(
    fields: Fields,
    model: type[Model],
    is_a_users: Callable[[type[Model], str, Raw], bool] = lambda *_: False,
) -> tuple[Fields, Extras]:
    """The fields that `model` has, under their proper names, and the others."""
    names, ours, extras = model.__struct_fields__, {}, []
    for key, raw in fields.items():
        name = key if key in names or plain(key) in fields else plain(key)
        if name in names and name not in ours and not is_a_users(model, name, raw):
            ours[name] = raw
        else:
            extras.append((key, msgspec.json.format(raw, indent=0)))
    return ours, tuple(extras)


def fits(value: Raw, model: type[msgspec.Struct], key: str) -> bool:
    """Whether `value` has the type of one of the model's fields."""
    try:
        decode(value, next(part.type for part in msgspec.structs.fields(model) if part.name == key))
    except msgspec.ValidationError:
        return False
    return True


def decoded(fields: Mapping[str, Raw], model: type[Model], where: str) -> Model:
    """A `model` from its own fields. `where` is their place in the file, for messages."""
    try:
        words = {key: plain(decode(fields[key], str)) for key in _words(model) if key in fields}
    except msgspec.ValidationError:
        words = {}  # the next line says which
    for key, word in words.items():
        if word not in (allowed := _words(model)[key]):
            choices = ", ".join(allowed)
            raise msgspec.ValidationError(
                f"{quoted(word)} is none of {choices} - at `{where}.{key}`"
            )
    try:
        result: Model = decode(msgspec.json.encode({**fields, **words}), model)
    except msgspec.ValidationError as error:
        raise located(error, where) from None
    return result


def decode(data: str | bytes | Raw, kind: Any) -> Any:
    return _decoder(kind).decode(data)


def located(error: msgspec.ValidationError, where: str) -> msgspec.ValidationError:
    """The same error, about a value that is at `where` in a larger document."""
    what, _, inside = str(error).partition(" - at `$")
    return msgspec.ValidationError(f"{what} - at `{where}{inside or '`'}")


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
def _words(model: type[msgspec.Struct]) -> dict[str, tuple[str, ...]]:
    """The fields whose value comes from a fixed list, each with its list."""
    fields = msgspec.structs.fields(model)
    return {it.name: get_args(it.type) for it in fields if get_origin(it.type) is Literal}

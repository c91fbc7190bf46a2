"""JSON as people edit it: keys in any letter case, and fields of their own beside ours."""

import json
import re
from collections import UserDict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar, get_args, get_origin

import msgspec
from msgspec import Raw, ValidationError

from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.wording import normalised
from thinwall.level.model.extras import Extras

Model = TypeVar("Model", bound=msgspec.Struct)
Fields = Mapping[str, Any]

_TOKEN = re.compile(r'(?P<text>"(?:[^"\\]|\\.)*+")(?P<colon>\s*:)?|[{}]')


class _AsTyped(float):
    """A number such as 15.10, which is written back as it was typed."""

    text: str


class _Repeats(UserDict[str, Any]):
    """An object that has a name twice. Within a user's own field, it is written back whole."""

    pairs: list[tuple[str, Any]]


def parse(text: str) -> Any:
    """Parse JSON text. An error's message is worded to follow the name of the file."""
    # Each list or object takes many times the memory of its two brackets.
    if text.count("[") + text.count("{") > 100_000 + len(text) // 8:
        raise ThinwallError("is little but brackets.")
    repeats = []

    def as_object(pairs: list[tuple[str, Any]]) -> Fields:
        if len(fields := dict(pairs)) == len(pairs):
            return fields
        repeats.append(repeated := _Repeats(fields))
        repeated.pairs = pairs
        return repeated

    try:
        value = json.loads(
            text, object_pairs_hook=as_object, parse_float=_float_as_typed, parse_constant=int
        )
        if re.search(r"\\u[dD]", text):
            encode(value)  # which refuses half of a letter
    except json.JSONDecodeError as error:
        slip = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
        raise ThinwallError(f"is cut short or is not JSON: {slip}.") from None
    except (ValueError, RecursionError):
        raise ThinwallError(
            "has a number, a letter or a depth of lists that JSON cannot."
        ) from None
    if repeats:
        _refuse_repeats(text)
    return value


def _float_as_typed(text: str) -> float:
    """Parse a float, keeping its text with it if Python would write it differently."""
    if repr(number := float(text)) == text:
        return number
    (typed := _AsTyped(text)).text = text
    return typed


def _refuse_repeats(text: str) -> None:
    """Raise an error if the outer object, or one directly inside it, has a field twice."""
    open_objects: list[set[str]] = []
    for token in _TOKEN.finditer(text):
        if token[0] == "{":
            open_objects.append(set())
        elif token[0] == "}":
            open_objects.pop()
        elif token["colon"] and len(open_objects) <= 2:
            if (name := json.loads(token["text"])) in open_objects[-1]:
                line = text.count("\n", 0, token.start()) + 1
                raise ThinwallError(
                    f"has the field {quoted(name)} a second time on line {line}. "
                    "Make the two into one."
                )
            open_objects[-1].add(name)


class JsonObject(NamedTuple):
    ours: dict[str, Any]
    """The fields that we give a meaning, under their proper names."""
    extras: Extras

    def leaving_to_user(self, names: Iterable[str]) -> "JsonObject":
        """Return the same object, with these fields among the user's own."""
        moved = {name: self.ours[name] for name in names}
        ours = {name: value for name, value in self.ours.items() if name not in moved}
        return JsonObject(ours, self.extras + _as_extras(moved))


def split(fields: Fields, model: type[msgspec.Struct]) -> JsonObject:
    """Split a JSON object into the fields that `model` has and the user's own."""
    names = model.__struct_fields__
    ours = {}
    others = {}
    for key, value in fields.items():
        name = key if key in names or normalised(key) in fields else normalised(key)
        if name in names and name not in ours:
            ours[name] = value
        else:
            others[key] = value
    return JsonObject(ours, _as_extras(others) if others else ())


def _as_extras(fields: Fields) -> Extras:
    return tuple((key, msgspec.json.format(encode(it), indent=0)) for key, it in fields.items())


def fault_in(value: object, model: type[msgspec.Struct], key: str) -> str:
    """Return why `value` cannot be the model's field `key`, or "" if it can."""
    try:
        if allowed := _choices(model).get(key):
            word = normalised(convert(value, str))
            return "" if word in allowed else f"{quoted(word)} is none of {', '.join(allowed)}"
        convert(value, _field_types(model)[key])
    except ValidationError as error:
        return str(error)
    return ""


def converted(fields: Fields, model: type[Model], where: str = "") -> Model:
    """Convert `fields` to a `model`. `where` is their place in the file, for messages."""
    try:
        words = {
            key: normalised(convert(fields[key], str)) for key in _choices(model) if key in fields
        }
        result: Model = convert({**fields, **words}, model)
    except ValidationError as error:
        for key in _field_types(model):
            if key in fields and (fault := fault_in(fields[key], model, key)):
                raise validation_error(f"{where}.{key}" if where else key, fault) from None
        raise validation_error(where, error) from None
    return result


def validation_error(where: str, fault: object) -> ValidationError:
    return ValidationError(f"{where}: {fault}" if where else str(fault))


def convert(value: object, kind: Any) -> Any:
    """Turn a parsed value into a `kind`, and forget how it was typed."""
    return msgspec.convert(msgspec.to_builtins(value, enc_hook=_as_builtin), kind, strict=False)


def _as_builtin(value: _AsTyped | _Repeats) -> object:
    return float(value) if isinstance(value, _AsTyped) else dict(value)


def _encodable(value: object) -> object:
    """Return what msgspec can encode for a number as typed, repeated names or any mapping."""
    if isinstance(value, _AsTyped):
        return Raw(value.text)
    if isinstance(value, _Repeats):
        return Raw(b"{%b}" % b",".join(b":".join(map(encode, pair)) for pair in value.pairs))
    if not isinstance(value, Mapping):
        raise TypeError(f"{value!r:.60} is not plain data")
    return dict(value)


encode = msgspec.json.Encoder(enc_hook=_encodable).encode


def with_extras(ours: Mapping[str, object], extras: Extras) -> dict[str, object]:
    """Return our fields followed by the user's, less any of theirs that has a name of ours."""
    return {**ours, **{key: Raw(value) for key, value in extras if key not in ours}}


@cache
def _field_types(model: type[msgspec.Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(model)}


@cache
def _choices(model: type[msgspec.Struct]) -> dict[str, tuple[str, ...]]:
    """Return the fields whose value comes from a fixed list, each with its list."""
    types = _field_types(model).items()
    return {name: get_args(kind) for name, kind in types if get_origin(kind) is Literal}

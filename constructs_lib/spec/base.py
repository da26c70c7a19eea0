"""The base model and the value types that every part of the spec shares."""

import re
from types import NoneType
from typing import Annotated, Any, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    StringConstraints,
    Tag,
    model_validator,
)


class Spec(BaseModel):
    """Types are checked here. Whether Google accepts a value is a matter for `rules`."""

    model_config = ConfigDict(extra="forbid", defer_build=True, hide_input_in_errors=True)

    @model_validator(mode="before")
    @classmethod
    def _nothing_means_defaults(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return {} if given is None or given == "" else given
        return {
            key: value for key, value in given.items() if value is not None or cls._keeps_null(key)
        }

    @classmethod
    def _keeps_null(cls, key: str) -> bool:
        """A field that cannot be null takes its default. An unknown key stays, to be refused."""
        field = cls.model_fields.get(key)
        return not field or field.annotation is Any or NoneType in get_args(field.annotation)


class Unquoted(str):
    """A YAML scalar written without quotes. The field that receives it decides its type."""

    def __repr__(self) -> str:
        return str(self) if self.isprintable() else super().__repr__()


_INTEGER = re.compile(r"0|-?[1-9][0-9]*")
_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]+")
_OCTAL = re.compile(r"0o?[0-7]+")
# Where Kubernetes takes only text: in the value itself, or in each of its items.
_TEXT_KEYS = {
    *("name", "namespace", "labels", "annotations", "selector", "matchLabels", "nodeSelector"),
    *("data", "stringData", "command", "args", "values", "volumeAttributes"),
}


def _typed(value: Any, key: str = "") -> Any:
    """Type the scalars of free-form data, wherever that loses nothing: 1.30 and 007 stay text."""
    if isinstance(value, dict):
        return {
            str(name): _textual(item) if _holds_text(name, value) else _typed(item, name)
            for name, item in value.items()
        }
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if not isinstance(value, Unquoted):
        return value
    if value.lower() in ("true", "false"):
        return value.lower() == "true"
    if key in ("mode", "defaultMode") and _OCTAL.fullmatch(value):
        return int(value, 8)
    if _DECIMAL.fullmatch(value) and str(float(value)) == value:
        return float(value)
    return int(value) if _INTEGER.fullmatch(value) else str(value)


def _holds_text(key: str, parent: dict[str, Any]) -> bool:
    if key == "value":  # Of a variable or a toleration, but not of a PriorityClass.
        return "name" in parent or "key" in parent
    return key in _TEXT_KEYS or (key == "parameters" and "provisioner" in parent)


def _textual(value: Any) -> Any:
    def item(one: Any) -> Any:
        return str(one) if isinstance(one, Unquoted) else _typed(one)

    if isinstance(value, dict):
        return {str(key): item(one) for key, one in value.items()}
    return [item(one) for one in value] if isinstance(value, list) else item(value)


def _as_text(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, int | float) else value


def _as_list(value: Any) -> Any:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    if isinstance(value, list):
        return [item.strip() if isinstance(item, str) else item for item in value]
    return value


def _upper(value: Any) -> Any:
    return value.strip().upper().replace("-", "_") if isinstance(value, str) else value


def _lower(value: Any) -> Any:
    return value.strip().lower().replace("_", "-") if isinstance(value, str) else value


UPPER = BeforeValidator(_upper)
LOWER = BeforeValidator(_lower)
SPLIT = BeforeValidator(_as_list)

# Union tags. They show up in the location of a validation error, and name no field.
SCALAR, MAPPING = "<scalar>", "<mapping>"


def shape(value: Any) -> str:
    return MAPPING if isinstance(value, dict | list | BaseModel) else SCALAR


_Short = TypeVar("_Short")
_Long = TypeVar("_Long")
ShortOrLong = Annotated[
    Annotated[_Short, Tag(SCALAR)] | Annotated[_Long, Tag(MAPPING)], Discriminator(shape)
]
"""A word or number, or else a mapping or list. Only the form that was written is validated."""

# No underscores: they separate the keys in a Terraform address.
KEY_PATTERN = r"^[a-z]([a-z0-9-]*[a-z0-9])?$"
Key = Annotated[str, StringConstraints(pattern=KEY_PATTERN)]
VariableName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_][A-Za-z0-9_-]*$")]
Text = Annotated[str, BeforeValidator(_as_text)]
Words = Annotated[list[Text], SPLIT]
Keys = Annotated[list[Key], SPLIT]
Count = Annotated[int, Field(ge=0)]
Positive = Annotated[int, Field(ge=1)]
Data = Annotated[Any, BeforeValidator(_typed)]


class Ref(Spec):
    """A value that Terraform learns during the deploy."""

    ref: str = Field(description="`SECTION.KEY.FACT`, such as `postgres.app.host`.")


class Renamable(Spec):
    renamed_from: Keys = Field(
        default=[],
        description="Earlier keys of this entry, oldest first. Its cloud names and default ranges "
        "keep following the oldest, and its state moves to the new addresses.",
    )

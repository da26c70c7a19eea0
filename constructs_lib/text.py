"""Keeps a user's text as text in Terraform, where `${` and `%{` would be live."""

import json
import re
from typing import Any, TypeVar, cast

from pydantic import BaseModel

T = TypeVar("T")

_TEMPLATE_START = re.compile(r"([$%])\{(?!(?<=\$\{)TfToken\[)")


def is_token(value: object) -> bool:
    """Whether CDKTF only resolves this value later, so that nothing can be computed from it."""
    return isinstance(value, str) and "{TfToken[" in value


def literal(value: T) -> T:
    """Escape every string and key in a spec or in plain data. CDKTF's own tokens stay live."""
    return cast(T, _escaped(value))


def _escaped(value: Any) -> Any:
    if isinstance(value, str):
        return _TEMPLATE_START.sub(r"\1\1{", value) if "{" in value else value
    if isinstance(value, list):
        return [_escaped(item) for item in value]
    if isinstance(value, dict):
        return {_escaped(key): _escaped(item) for key, item in value.items()}
    if isinstance(value, BaseModel):
        return value.model_copy(update=_escaped(vars(value)))
    return value


def quoted(escaped_text: str) -> str:
    """Text that has passed through `literal`, as a string inside a Terraform expression."""
    return json.dumps(escaped_text, ensure_ascii=False)

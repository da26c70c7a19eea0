"""What is wrong with a description, in the user's own terms."""

import re
from dataclasses import dataclass
from typing import Literal

Path = tuple[str | int, ...]

_MAX_SHOWN = 120
_SECRET_KEY = re.compile(r"passw|(token|secret|api_?key|private_?key)$|^(string)?data$", re.I)
_URL_LOGIN = re.compile(r"(?<=://)[^\s/:@]*:\S*@|(?:(?<=https://)|(?<=http://))[^\s/]+@")
_URL_SECRET = re.compile(r"([?&][-\w]*(?:token|sig\w*|password|secret|key)=)[^&\s]+", re.I)
# `{password:x}` and `password=x` are one key to YAML.
_VALUE_IN_KEY = re.compile(r"(?<=[:=]).+|(?:(?<=password )|(?<=token )).+", re.I | re.S)


def _without_logins(text: str) -> str:
    return _URL_SECRET.sub(r"\1***", _URL_LOGIN.sub("***@", text))


def _step(key: str | int) -> str:
    if isinstance(key, int):
        return f"[{key}]"
    key = _VALUE_IN_KEY.sub("...", key)
    return f".{key}" if key and key.isprintable() and " " not in key else f"[{key!r}]"


def _showable(value: object) -> object:
    """None for whatever could hold a secret, as any mapping could."""
    if isinstance(value, list | tuple):
        items = [_showable(item) for item in value]
        return None if None in items else items
    if not isinstance(value, str):
        return value if isinstance(value, int | float) else None
    if "PRIVATE KEY" in value:
        return None
    text = _without_logins(value)
    text = text if len(text) <= _MAX_SHOWN else f"{text[:_MAX_SHOWN]}..."
    return value if text == value else text


@dataclass(frozen=True)
class Problem:
    rule: str
    path: Path
    value: object
    why: str
    fix: str
    severity: Literal["error", "warning"] = "error"
    file: str | None = None
    line: int | None = None

    @property
    def field(self) -> str:
        return "".join(map(_step, self.path)).removeprefix(".")

    @property
    def shown_value(self) -> object:
        is_secret = any(_SECRET_KEY.search(str(part)) for part in self.path[-2:])
        return None if is_secret else _showable(self.value)

    @property
    def subject(self) -> str:
        value = self.shown_value
        return self.field if value is None else f"{self.field} = {value!r}"

    def as_data(self) -> dict[str, object]:
        return {
            "file": self.file,
            "line": self.line,
            "severity": self.severity,
            "rule": self.rule,
            "field": self.field,
            "value": self.shown_value,
            "why": self.why,
            "fix": self.fix,
        }

    def __post_init__(self) -> None:
        object.__setattr__(self, "why", _without_logins(self.why))
        object.__setattr__(self, "fix", _without_logins(self.fix))

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        heading = ": ".join(part for part in (place, self.severity, self.subject) if part)
        return f"{heading} [{self.rule}]\n  {self.why}\n  Fix: {self.fix}"


class Refused(Exception):
    """The description has errors, so nothing is built from it."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems

"""What is wrong with a description, in the user's own terms."""

from dataclasses import dataclass
from typing import Literal

Path = tuple[str | int, ...]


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
        parts = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in self.path)
        return "".join(parts).removeprefix(".")

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        subject = self.field if self.value is None else f"{self.field} = {self.value!r}"
        heading = ": ".join(part for part in (place, self.severity, subject) if part)
        return f"{heading} [{self.rule}]\n  {self.why}\n  Fix: {self.fix}"


class Refused(Exception):
    """The description has errors, so nothing is built from it."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems

"""What a review consists of."""

from dataclasses import dataclass, field
from enum import Enum


class Group(Enum):
    """Worst first."""

    DATA_LOSS = "Data loss"
    DESTROYED = "Replaced or removed"
    FAILS = "Fails, has no effect, or needs care"
    ACCESS = "Wider access"
    UNKNOWN = "Cannot tell"
    ROUTINE = "In place and new"


@dataclass
class Finding:
    """`summary` and `details` are Markdown, with a user's text only inside `wording.code`."""

    group: Group
    address: str
    """Empty for the stack as a whole."""
    summary: str
    details: list[str] = field(default_factory=list)
    stack: str = ""
    accepted: bool = False
    urgent: bool = False
    """Goes first in its group, which may be cut short."""

    @property
    def full_address(self) -> str:
        return f"{self.stack}/{self.address}" if self.address else self.stack

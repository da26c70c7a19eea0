"""What looks like a secret, though no provider marks it as one."""

import re
from functools import cache
from typing import Any

from gkesmith.review.values import Steps

_WORDS = (
    r"pass(?:w(?:or)?d|phrase)|(?<![a-z])(?:pass|pwd?)(?![a-z])|secret|token|credential|cookie"
    r"|(?:api|access|private|encryption|signing|license|raw)[_.-]?key|authorization"
)
_NAME = re.compile(rf"{_WORDS}|(?<![a-z])(?:auth|dsn)$|[a-z][_.-]key$", re.IGNORECASE)
_TEXT = re.compile(
    rf"(?i:(?:{_WORDS})[\w-]{{0,40}}[\\\"']*\s*[=:]|--(?:{_WORDS})|\b(?:bearer|basic) \S{{8}})"
    r"|-----BEGIN |://[^/\s@]{1,500}@|[?&](?:key|sig|signature)=|hooks\.slack\.com/"
    r"|\b(?:gh[opsur]_|github_pat_|glpat-|xox[a-z]-|[rs]k_live_|sk-\w{8}|AKIA|AIza|ya29\.|eyJ)"
    r"|\b(?=[a-zA-Z]{0,99}\d)(?=[a-z\d]{0,99}[A-Z])[a-zA-Z\d]{20}|\b[a-f\d]{32}\b"
)


@cache
def _is_secret_name(name: str) -> bool:
    return _NAME.search(name) is not None


def is_secret_path(path: Steps) -> bool:
    return any(_is_secret_name(step) for step in path if isinstance(step, str))


def holds_secret(value: Any) -> bool:
    """Whether any text in the value looks like a secret, or goes by the name of one."""
    if isinstance(value, dict):
        names = (*value, value.get("name"), value.get("key"))
        return is_secret_path(names) or holds_secret(list(value.values()))  # type: ignore[arg-type]
    if isinstance(value, list):
        return any(map(holds_secret, value))
    return _TEXT.search(str(value)) is not None

"""Text that no field of a deployment file should hold."""

import re
from collections.abc import Iterator

from constructs_lib.problems import Path, Problem
from constructs_lib.text import is_token
from gkesmith.reading.tree import Node

_PLACEHOLDER = re.compile(r"<[A-Za-z][\w ./-]*>")
_NO_TEXT = re.compile("[\x00\ud800-\udfff]")
# Scripts and markup use angle brackets, so here only a whole value counts as a placeholder.
_FREE_TEXT = re.compile(r"args|command|env|data|script|password|display_name|flags")
_NEVER_JUDGED = {"objects", "overrides", "outputs"}


def text_problems(root: Node) -> Iterator[Problem]:
    for path, node in root.walk():
        value = node.value if isinstance(node.value, str) else ""
        text = f"{path[-1]} {value}" if path else value
        if is_token(text):
            why = "CDKTF takes `{TfToken[` for a marker of its own, and would replace it."
            yield Problem("reserved-text", path, None, why, "Use other text.")
        elif _NO_TEXT.search(text):
            why = "An escape here stands for NUL or half a surrogate pair, which no text may hold."
            yield Problem("reserved-text", path, None, why, "Remove that escape.")
        elif "<" in value and _is_placeholder(value, path):
            why = "This is still a placeholder."
            yield Problem("placeholder", path, value, why, "Replace `<...>` with your own value.")


def _is_placeholder(value: str, path: Path) -> bool:
    if not _NEVER_JUDGED.isdisjoint(path):
        return False
    is_free = any(_FREE_TEXT.search(str(key)) for key in path)
    return bool(_PLACEHOLDER.fullmatch(value) if is_free else _PLACEHOLDER.search(value))

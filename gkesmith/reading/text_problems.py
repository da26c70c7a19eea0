"""Text that no field of a deployment file should hold."""

import re
from collections.abc import Iterator

from constructs_lib.problems import Problem
from constructs_lib.text import is_token
from gkesmith.reading.tree import Node

_PLACEHOLDER = re.compile(r"<[A-Za-z][\w ./-]*>")
_SURROGATE = re.compile("[\ud800-\udfff]")
# Scripts and markup use angle brackets, so here only a whole value counts as a placeholder.
_FREE_TEXT = re.compile(r"objects|overrides|outputs|args|command|env|data|script|password")


def text_problems(root: Node) -> Iterator[Problem]:
    for path, node in root.walk():
        value = node.value if isinstance(node.value, str) else ""
        text = f"{path[-1]} {value}" if path else value
        if is_token(text):
            why = "CDKTF takes `{TfToken[` for a marker of its own, and would replace it."
            yield Problem("reserved-text", path, None, why, "Use other text.")
        if _SURROGATE.search(text):
            why = "This holds half of a surrogate pair, which is no character."
            yield Problem("reserved-text", path, None, why, "Write the character itself.")
        if (found := _PLACEHOLDER.search(value)) and (
            found[0] == value or not any(_FREE_TEXT.search(str(key)) for key in path)
        ):
            why = "This is still a placeholder."
            yield Problem("placeholder", path, value, why, "Replace `<...>` with your own value.")

"""The one way by which a user's text enters a report: as a code span that it cannot leave."""

import json
from os.path import commonprefix
from typing import Any

from gkesmith.review.edits import Edit
from gkesmith.review.secrets import holds_secret, is_secret_path
from gkesmith.review.values import awaited, names_in

VALUE_WIDTH = 100
NAME_WIDTH = 300


def code(text: object, width: int = NAME_WIDTH) -> str:
    """Backticks, line breaks, terminal controls and invisible signs are spelled out."""
    signs = str(text)[:width] + "…" * (len(str(text)) > width)
    if "`" in signs or not signs.isprintable():
        signs = "".join(x if x.isprintable() and x != "`" else f"\\u{ord(x):04x}" for x in signs)
    return f"`{signs or ' '}`"


def codes(texts: Any, most: int = 3) -> str:
    items = list(texts)
    rest = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(map(code, items[:most])) + rest


def value(content: Any, start: int = 0) -> str:
    if content is None:
        return "unset"
    if awaited(content):
        return "known after apply"
    if holds_secret(content):
        return "hidden"
    if isinstance(content, str) and "\n" in content.strip():
        return f"{len(content.splitlines())} lines of text"  # Scripts are where secrets get pasted.
    return code("…" * bool(start) + _text(content)[start:], VALUE_WIDTH)


def _text(content: Any) -> str:
    plain = isinstance(content, dict | list | bool) or content == ""
    return json.dumps(content, default=str, ensure_ascii=False) if plain else str(content)


def attribute(edit: Edit) -> str:
    """A block that occurs once goes without its index."""
    steps = (f"[{x}]" if isinstance(x, int) else f".{x}" for x in edit.path if x != 0)
    return code("".join(steps).removeprefix("."))


def edit_line(edit: Edit) -> str:
    has_text = not all(isinstance(side, bool | None) for side in (edit.old, edit.new))
    if edit.hidden or (has_text and is_secret_path(names_in(edit.path))):
        verb = "is set" if edit.old is None else "is unset" if edit.new is None else "changes"
        return f"{attribute(edit)} {verb} (value hidden)"
    # Long values are shown from just before their first difference.
    same = len(commonprefix([_text(edit.old), _text(edit.new)]))  # noqa: RUF071
    start = same - 20 if same > VALUE_WIDTH - 20 else 0
    return f"{attribute(edit)}: {value(edit.old, start)} → {value(edit.new, start)}"

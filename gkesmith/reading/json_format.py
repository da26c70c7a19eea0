"""`.tfvars.json`. The standard library judges the syntax, but keeps no lines or duplicates."""

import json
import re
from collections.abc import Iterator

from constructs_lib.problems import Path, Problem
from constructs_lib.spec.base import Unquoted
from gkesmith.reading.tree import MAX_DEPTH, Node, number, too_deep, unique, unreadable

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[][{}]|[\w.+-]+')

Tokens = Iterator[tuple[str, int]]


def parse(text: str, problems: list[Problem]) -> Node | None:
    if not text.strip():
        return None
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        why = f"This is not JSON: {error.msg.removesuffix(' at')} at column {error.colno}."
        fix = "Use double quotes, no comments, and no comma after a last item."
        raise unreadable("syntax", error.lineno, why, fix) from None
    except RecursionError:
        raise too_deep(None) from None
    lines = enumerate(text.split("\n"), 1)
    tokens = ((token, line) for line, content in lines for token in _TOKEN.findall(content))
    root = _node(*next(tokens), tokens, (), problems)
    if isinstance(root.value, dict):
        root.value.pop("//", None)  # Terraform's comment key.
    return root


def _node(token: str, line: int, rest: Tokens, path: Path, problems: list[Problem]) -> Node:
    if len(path) > MAX_DEPTH:
        raise too_deep(line)
    if token == "[":
        members = enumerate(_members(rest))
        items = [_node(*item, rest, (*path, index), problems) for index, item in members]
        return Node.holding(items, line)
    if token == "{":
        keys = ((json.loads(key), at) for key, at in _members(rest))
        entries = [(k, _node(*next(rest), rest, (*path, k), problems).at(at)) for k, at in keys]
        return Node.holding(unique(entries, path, problems), line)
    if token in ("true", "false"):
        return Node(Unquoted(token), line)
    return Node(json.loads(token) if token[0] in '"n' else number(token), line)


def _members(tokens: Tokens) -> Tokens:
    while (token := next(tokens))[0] not in ("]", "}"):
        yield token

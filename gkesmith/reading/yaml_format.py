"""YAML, from libyaml's events: its own composer has no limit on depth, and guesses types."""

from collections.abc import Iterator
from typing import Any

import yaml

from constructs_lib.problems import Path, Problem
from constructs_lib.spec.base import Unquoted
from gkesmith.reading.tree import MAX_DEPTH, Node, too_deep, unique, unreadable

_NULLS = {"", "~", "null", "Null", "NULL"}
_STANDARD = "tag:yaml.org,2002:"
_TAGS = {None, "!", *(_STANDARD + name for name in ("str", "int", "float", "bool", "map", "seq"))}


def parse(text: str, problems: list[Problem]) -> Node | None:
    composer = _Composer(yaml.parse(text, yaml.CSafeLoader), problems)
    try:
        documents = [node for node in composer.documents() if node.value is not None]
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text) from None
    if len(documents) > 1:
        why = "A second YAML document starts here, and a file holds one deployment."
        fix = "Give each deployment its own file. Kubernetes files go in `deployments/manifests/`."
        raise unreadable("syntax", documents[1].line, why, fix)
    if not documents:
        return None
    root = documents[0]
    if isinstance(root.value, dict):
        root.value = {key: node for key, node in root.value.items() if not key.startswith("x-")}
    return root


def _syntax_error(error: yaml.MarkedYAMLError, text: str) -> Exception:
    assert error.problem_mark
    lines = text.splitlines()
    line = min(error.problem_mark.line + 1, len(lines))
    if "nesting depth" in str(error.problem):  # The scanner reads ahead, so may see it first.
        return too_deep(line)
    why = f"This is not YAML: {error.problem}"
    if error.context_mark and error.context_mark.line + 1 < line:
        why += f", {error.context} from line {error.context_mark.line + 1}"
    fix = (
        "Check the indentation and brackets, and quote text that holds `: ` or starts with a sign."
    )
    if lines[line - 1].lstrip(" ").startswith("\t"):
        fix = "Indent with spaces: YAML allows no tabs there."
    return unreadable("syntax", line, f"{why}.", fix)


class _Composer:
    def __init__(self, events: Iterator[Any], problems: list[Problem]) -> None:
        self.events = events
        self.problems = problems
        self.anchors: dict[str, Node] = {}

    def documents(self) -> Iterator[Node]:
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                yield self.node(next(self.events), ())

    def members(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def node(self, event: Any, path: Path) -> Node:
        line = event.start_mark.line + 1
        if len(path) > MAX_DEPTH:
            raise too_deep(line)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                why = "This alias names no anchor that is complete above it."
                fix = "Define the anchor first, or quote text that starts with `*`."
                raise unreadable("syntax", line, why, fix)
            return self.anchors[event.anchor]
        if event.tag not in _TAGS:
            why = "A YAML tag (`!...`) has no meaning in a deployment."
            fix = "Write the value itself, in quotes if it starts with `!`."
            raise unreadable("syntax", line, why, fix)
        if isinstance(event, yaml.ScalarEvent):
            node = Node(_scalar(event), line)
        elif isinstance(event, yaml.SequenceStartEvent):
            items = [self.node(item, (*path, index)) for index, item in enumerate(self.members())]
            node = Node.holding(items, line)
        else:
            node = Node.holding(self.mapping(path), line)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def mapping(self, path: Path) -> dict[str, Node]:
        merged: dict[str, Node] = {}
        entries = []
        for event in self.members():
            line = event.start_mark.line + 1
            key = self.key(event, path)
            value = self.node(next(self.events), (*path, key))
            if key != "<<" or getattr(event, "style", None):
                entries.append((key, value.at(line)))
                continue
            for source in value.value if isinstance(value.value, list) else [value]:
                if not isinstance(source.value, dict):
                    why = "`<<` merges only mappings."
                    raise unreadable("syntax", line, why, "Write `<<: *ANCHOR` of a mapping.")
                merged |= {key: node for key, node in source.value.items() if key not in merged}
        return merged | unique(entries, path, self.problems)

    def key(self, event: Any, path: Path) -> str:
        key = None if isinstance(event, yaml.CollectionStartEvent) else self.node(event, path).value
        if isinstance(key, str):
            return str(key)
        if isinstance(event, yaml.ScalarEvent):
            return str(event.value)
        why = "A mapping or list stands where a key belongs, as in a template's `{{ name }}`."
        fix = "Write the value itself: nothing fills in templates."
        raise unreadable("syntax", event.start_mark.line + 1, why, fix)


def _scalar(event: Any) -> str | None:
    if event.tag in ("!", _STANDARD + "str") or (event.style and not event.tag):
        return str(event.value)
    return None if event.value in _NULLS else Unquoted(event.value)

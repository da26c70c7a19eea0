"""Reads the tables of docs/differences.md."""

import re
from dataclasses import dataclass

from tests.conftest import ROOT

SHARED = "Several kinds"
REASONS = {"safety", "retired", "builds nothing"}


@dataclass(frozen=True)
class Entry:
    """Each field but `type` holds alternatives, among which None stands for absent."""

    kind: str
    type: str
    names: tuple
    paths: tuple
    source: tuple
    ours: tuple
    reason: str
    why: str

    @property
    def claims(self):
        """Each of these must be seen in some case."""
        fields = ("names", "paths", "source", "ours")
        return {(self, field, each) for field in fields for each in getattr(self, field)}

    def confirmed_by(self, kind, difference, placeholders):
        """The claims that this difference bears out; none if the entry does not cover it."""
        if self.kind not in (kind, SHARED) or self.type != difference.type:
            return set()
        found = {
            "names": difference.name,
            "paths": difference.path,
            "source": difference.source,
            "ours": difference.ours,
        }
        words = placeholders | {"NAME": difference.name}
        claims = {
            (self, field, each)
            for _, field, each in self.claims
            if matches(each, found[field], words)
        }
        return claims if {field for _, field, _ in claims} == found.keys() else set()


def matches(pattern, text, words):
    if pattern is None or text is None:
        return pattern is text
    filled = re.sub(rf"\b({'|'.join(words)})\b", lambda word: words[word[0]], pattern)
    in_order = ", ".join(sorted(filled.split(", ")))
    return bool(re.fullmatch(re.escape(in_order).replace(r"\*", ".*").replace(r"\?", "."), text))


def alternatives(cell):
    return tuple(code or None for code in re.findall(r"`([^`]+)`|\bnone\b", cell))


def entries():
    kind = None
    for line in (ROOT / "docs/differences.md").read_text().splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if line.startswith("## "):
            kind = line.removeprefix("## ")
        elif len(cells) == 6 and line.startswith("| `"):
            (type, *names), paths, source, ours = map(alternatives, cells[:4])
            yield Entry(
                kind, type, tuple(names) or ("*",), paths or (None,), source, ours, *cells[4:]
            )

"""Rewrites the list of rules in docs/rules.md from the code: `python -m tools.rules_doc`."""

from collections.abc import Iterator
from pathlib import Path

from constructs_lib.rules.catalog import KIND_WARNINGS, RULES, TOPICS

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"
MARK = "<!-- `python -m tools.rules_doc` writes everything below this line. -->"


def _lines() -> Iterator[str]:
    warnings = sum(rule.severity == "warning" for rule in RULES.values())
    yield f"\n## The {len(RULES)} rules\n"
    yield f"{warnings} of them warn. A rule marked *fixed* cannot be switched off."
    for topic, rules in TOPICS:
        yield f"\n### {topic}\n\n| Id | Level | What must hold |\n|---|---|---|"
        for rule in rules:
            yield f"| `{rule.id}` | {rule.severity}{', fixed' * rule.required} | {rule.summary} |"
    yield "\n## Warnings of the kinds\n\n| Id | Meaning |\n|---|---|"
    yield from (f"| `{name}` | {meaning} |" for name, meaning in KIND_WARNINGS.items())


def page() -> str:
    introduction = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    return "\n".join([introduction + MARK, *_lines(), ""])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")

"""A report as text for a terminal, as Markdown for a pull request, or as JSON."""

import json
import os
import sys
from collections.abc import Iterator

from gkesmith.review.capacity import NODES, Capacity
from gkesmith.review.diagram import diagram
from gkesmith.review.findings import Finding, Group
from gkesmith.review.report import Report
from gkesmith.review.wording import code, codes, value

MARKER = "<!-- gkesmith review -->"
"""How the workflow finds its own comment."""
COMMENT_BYTES = 65_000  # GitHub takes 65,536 characters.
UNFOLDED = 8
COLOURS = {Group.DATA_LOSS: "1;31", Group.ROUTINE: "1"}


def headline(report: Report) -> str:
    losses, unknown = report.of(Group.DATA_LOSS), report.of(Group.UNKNOWN)
    if report.unaccepted:
        return "This change destroys data"
    if losses:
        return "This change destroys data, and each loss is accepted"
    if unknown:
        return "No data loss found, but cannot tell for some changes"
    return "No data loss" if report.findings else "No changes"


def _span(capacity: Capacity, what: str) -> str:
    return "\N{EN DASH}".join(map(str, dict.fromkeys((capacity.least[what], capacity.most[what]))))


def capacity_line(report: Report) -> str:
    before, after = report.before, report.after
    parts = [
        f"{'Nodes' if what == NODES else f'GPUs {value(what)}'}: {old} → {new}."
        for what in sorted(before.most | after.most, key=lambda what: (what != NODES, what))
        if (old := _span(before, what)) != (new := _span(after, what))
    ]
    if uncounted := sorted({*before.uncounted, *after.uncounted}):
        parts.append(f"Cannot count the nodes of {codes(uncounted)}.")
    return " ".join(parts[:20])


def _title(finding: Finding) -> str:
    return f"{code(finding.full_address)} {finding.summary}{' (accepted)' * finding.accepted}"


def terminal(report: Report) -> str:
    in_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    lines = [f"{headline(report)}."]
    for group in Group:
        if findings := report.of(group):
            title = f"{group.value} ({len(findings)})"
            lines += [
                "",
                f"\x1b[{COLOURS.get(group, '1;33')}m{title}\x1b[0m" if in_colour else title,
            ]
        for finding in findings:
            lines += [f"  {_title(finding)}", *(f"      {line}" for line in finding.details)]
    if capacity := capacity_line(report):
        lines += ["", capacity]
    if report.unaccepted:
        lines += ["", "If that is meant, run again with:"]
        lines += [f"  --accept-loss {code(loss.full_address)}" for loss in report.unaccepted]
    return "\n".join(lines).replace("`", "")


def _bullets(findings: list[Finding], most_details: int) -> Iterator[str]:
    for finding in findings:
        if len(finding.details) == 1:
            yield f"- {_title(finding)}: {finding.details[0]}"
            continue
        yield f"- {_title(finding)}"
        yield from (f"  - {line}" for line in finding.details[:most_details])
        if (rest := len(finding.details) - most_details) > 0:
            yield f"  - and {rest} more"


def _folded(summary: str, lines: list[str]) -> list[str]:
    return ["", f"<details><summary>{summary}</summary>", "", *lines, "", "</details>"]


def _section(report: Report, group: Group, most: int) -> list[str]:
    findings = report.of(group)
    title = f"{group.value} ({len(findings)})"
    unfolded = 0 if group is Group.ROUTINE else min(most, UNFOLDED)
    rest = list(_bullets(findings[unfolded:most], most))
    if len(findings) > most:
        rest.append(f"- {len(findings) - most} more do not fit here. Run `gkesmith review`.")
    if group is Group.ROUTINE:
        return _folded(title, rest)
    lines = ["", f"### {title}", "", *_bullets(findings[:unfolded], unfolded)]
    lines += _folded(f"{len(findings) - unfolded} more", rest) if rest else []
    if group is Group.DATA_LOSS and report.unaccepted:
        lines += ["", "If that is meant, add to the pull request's description:", "", "```"]
        lines += [f"Accept-loss: {code(x.full_address)[1:-1]}" for x in report.unaccepted[:most]]
        lines.append("```")
    return lines


def markdown(report: Report) -> str:
    """Shortens the mildest groups first, until it fits in a comment."""
    groups = [group for group in Group if report.of(group)]
    limits = dict.fromkeys(groups, 1000)
    tally = " · ".join(f"{group.value}: **{len(report.of(group))}**" for group in groups)
    picture = diagram(report)
    ending = ["", capacity] if (capacity := capacity_line(report)) else []
    if picture and len(picture) < COMMENT_BYTES // 4:
        ending += ["", "```mermaid", picture, "```"]
    sections = {group: _section(report, group, limits[group]) for group in groups}
    while True:
        body = [line for section in sections.values() for line in section]
        text = "\n".join([MARKER, f"## gkesmith review: {headline(report)}", tally, *body, *ending])
        if len(text.encode()) <= COMMENT_BYTES or not any(limits.values()):
            return text
        group = max(reversed(groups), key=lambda each: (limits[each] > UNFOLDED, limits[each] > 0))
        limits[group] //= 2
        sections[group] = _section(report, group, limits[group])


def as_json(report: Report) -> str:
    def counts(capacity: Capacity) -> dict[str, dict[str, int]]:
        return {k: {"min": capacity.least[k], "max": v} for k, v in sorted(capacity.most.items())}

    document = {
        "headline": headline(report),
        "unaccepted_losses": [loss.full_address for loss in report.unaccepted],
        "findings": [
            vars(finding) | {"group": group.name.lower()}
            for group in Group
            for finding in report.of(group)
        ],
        "actions": {
            plan.stack.name: {k: v.action for k, v in plan.changes.items() if v.action != "no-op"}
            for plan in report.plans
        },
        "capacity": {"before": counts(report.before), "after": counts(report.after)},
        "diagram": diagram(report),
    }
    return json.dumps(document, indent=2)


RENDERERS = {"terminal": terminal, "markdown": markdown, "json": as_json}

"""A Mermaid picture of the stacks that change, with the changed parts marked."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from gkesmith.review.capacity import node_range
from gkesmith.review.findings import Group
from gkesmith.review.plan import Change, Plan
from gkesmith.review.report import Report
from gkesmith.review.scope import references
from gkesmith.review.secrets import holds_secret
from gkesmith.review.values import first

# Each part hangs from the last kind before it that it refers to.
PARTS = {
    "google_compute_network": "VPC",
    "google_compute_subnetwork": "Subnet",
    "google_container_cluster": "Cluster",
    "google_container_node_pool": "Node pool",
    "google_sql_database_instance": "Cloud SQL",
    "google_filestore_instance": "Filestore",
    "google_compute_disk": "Disk",
    "google_compute_instance": "VM",
}
# Worst first. The word is written too, since colour alone is no mark for every reader.
MARKS = {
    "loss": "fill:#ffd7d5,stroke:#cf222e,stroke-width:3px,color:#000",
    "destroyed": "fill:#ffe2c2,stroke:#bc4c00,color:#000",
    "changed": "fill:#fff8c5,stroke:#9a6700,color:#000",
    "new": "fill:#d3f5db,stroke:#1a7f37,color:#000",
    "same": "fill:#f6f8fa,stroke:#8c959f,color:#57606a",
}
ACTION_MARKS = {
    "replace": ("destroyed", "replaced"),
    "delete": ("destroyed", "removed"),
    "unknown": ("changed", "cannot tell"),
    "update": ("changed", "changed"),
    "forget": ("changed", "no longer managed"),
    "import": ("changed", "imported"),
    "create": ("new", "new"),
    "no-op": ("same", ""),
}
MOST_PARTS = 60
LAYOUT = '%%{init: {"flowchart": {"wrappingWidth": 320, "nodeSpacing": 16, "rankSpacing": 30}}}%%'


@dataclass
class Part:
    lines: list[str]
    mark: str
    parents: list[str] = field(default_factory=list)


def _label(lines: list[str]) -> str:
    """Every sign that Mermaid, Markdown or HTML could act on becomes a numeric entity."""
    lines = ["".join(filter(str.isprintable, line[:60])) for line in lines]
    lines = [re.sub(r"[^A-Za-z0-9 -]", lambda sign: f"#{ord(sign[0])};", line) for line in lines]
    return '"' + "<br>".join(filter(None, lines)) + '"'


def _part(plan: Plan, change: Change, is_loss: bool) -> Part:
    config = change.new or change.old
    name = config.get("name")
    name = name if isinstance(name, str) else change.address.partition(".")[2]
    lines = [PARTS[change.type] + ("" if holds_secret(name) else f" {name}")]
    if change.type == "google_container_node_pool" and change.new:
        nodes = "-".join(map(str, dict.fromkeys(node_range(plan, change.address) or ())))
        machine = first(config, "node_config.machine_type")
        lines += [f"{nodes} x {machine}"] if nodes and isinstance(machine, str) else []
    mark, word = ACTION_MARKS[change.action]
    return Part([*lines, word.upper() + " - DATA LOSS" * is_loss], "loss" if is_loss else mark)


def _parts(plan: Plan, losses: set[str]) -> dict[str, Part]:
    changes = {k: change for k, change in plan.changes.items() if change.type in PARTS}
    parts = {k: _part(plan, change, k in losses) for k, change in changes.items()}
    rank = {address: list(PARTS).index(change.type) for address, change in changes.items()}
    for address, change in changes.items():
        raw = (
            plan.stack.resources.get(address) or plan.base.stack.resources[str(change.old_address)]
        )
        used = {x for x in references(raw) if x in rank and rank[x] < rank[address]}
        disks = {x for x in used if changes[x].type == "google_compute_disk"}
        for disk in disks:
            parts[disk].parents.append(address)
        nearest = max((rank[x] for x in used - disks), default=None)
        parts[address].parents += sorted(x for x in used if rank[x] == nearest)
    return parts | dict(_other_resources(plan, losses))


def _other_resources(plan: Plan, losses: set[str]) -> Iterator[tuple[str, Part]]:
    """One part for each cluster's Kubernetes objects, and one for all the rest that changes."""
    groups = defaultdict(list)
    for change in plan.changes.values():
        if change.type not in PARTS and change.action != "no-op":
            stack = plan.stack if change.address in plan.stack.resources else plan.base.stack
            address = change.address if stack is plan.stack else str(change.old_address)
            named = references(stack.providers.get(stack.provider_of(address)))
            groups[next((x for x in named if x.partition(".")[0] in PARTS), "")].append(change)
    for cluster, changes in groups.items():
        found = [ACTION_MARKS[change.action] for change in changes]
        counts = [f"{found.count(x)} {x[1].upper()}" for x in ACTION_MARKS.values() if x in found]
        marks = [mark for mark, _ in found] + ["loss" for c in changes if c.address in losses]
        title = "Kubernetes objects" if cluster else "Other resources"
        yield f"in {cluster}", Part([title, *counts], min(marks, key=list(MARKS).index), [cluster])


def _relevant(parts: dict[str, Part], everything: bool) -> dict[str, Part]:
    """A large platform shows only what changes, and what that hangs from."""
    shown = {name for name, part in parts.items() if everything or part.mark != "same"}
    while above := {x for name in shown for x in parts[name].parents if x in parts} - shown:
        shown |= above
    return {name: part for name, part in parts.items() if name in shown}


def diagram(report: Report) -> str | None:
    """None if there is nothing to draw, or too much to read."""
    changes = (change for plan in report.plans for change in plan.changes.values())
    if sum(change.type in PARTS and change.action != "no-op" for change in changes) > MOST_PARTS:
        return None
    losses = defaultdict(set)
    for loss in report.of(Group.DATA_LOSS):
        losses[loss.stack].add(loss.address)
    stacks = {p.stack.name: _parts(p, losses[p.stack.name]) for p in report.plans}
    for name in (name for name, addresses in losses.items() if "" in addresses):
        stacks.setdefault(name, {})["state"] = Part(["The state", "DATA LOSS"], "loss")
    stacks = {k: v for k, v in stacks.items() if any(p.mark != "same" for p in v.values())}
    everything = sum(map(len, stacks.values())) <= MOST_PARTS // 3
    stacks = {name: _relevant(parts, everything) for name, parts in stacks.items()}
    if not 0 < sum(map(len, stacks.values())) <= MOST_PARTS:
        return None
    lines = [LAYOUT, "flowchart LR"]
    for number, (stack, parts) in enumerate(stacks.items()):
        ids = {name: f"s{number}p{index}" for index, name in enumerate(parts)}
        lines += [f"  subgraph s{number}[{_label([stack])}]", "    direction LR"]
        for name, part in parts.items():
            lines.append(f"    {ids[name]}[{_label(part.lines)}]:::{part.mark}")
            lines += [f"    {ids[x]} --- {ids[name]}" for x in part.parents if x in ids]
        lines += ["  end", f"  style s{number} fill:none,stroke:#8c959f"]
    return "\n".join([*lines, *(f"  classDef {mark} {style}" for mark, style in MARKS.items())])

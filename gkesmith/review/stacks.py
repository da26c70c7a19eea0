"""Changes to a stack as a whole: its state, its providers and its outputs."""

from collections.abc import Iterator

from gkesmith.review.edits import Edit
from gkesmith.review.findings import Finding, Group
from gkesmith.review.output import Stack
from gkesmith.review.plan import Plan, provider_settings
from gkesmith.review.values import Json, awaited
from gkesmith.review.wording import code, codes, edit_line

# These reach each resource as its own attributes, and are judged there.
INHERITED_SETTINGS = {"project", "region", "zone", "default_labels"}
JUDGED_SECTIONS = {
    *("//", "terraform", "provider", "variable", "locals", "output"),
    *("resource", "data", "module", "moved", "import", "removed"),
}


def _changed(old: Json, new: Json) -> list[str]:
    return sorted(key for key in old.keys() | new.keys() if old.get(key) != new.get(key))


def removal_finding(stack: Stack, new_stacks: list[Stack]) -> Finding:
    details = [
        f"its {len(stack.resources)} resources keep running with nothing to manage them. "
        "Destroy a stack before removing it"
    ]
    for other in new_stacks:
        if 2 * len(stack.resources.keys() & other.resources.keys()) > len(stack.resources):
            details = [f"{code(other.name)} starts with no state, and builds everything again"]
            summary = f"(a stack) seems to be renamed to {code(other.name)}, losing its state"
            return Finding(Group.DATA_LOSS, "", summary, details, stack.name)
    return Finding(Group.DATA_LOSS, "", "(a stack) is removed", details, stack.name)


def stack_findings(plan: Plan) -> Iterator[Finding]:
    base, head = plan.base.stack, plan.stack
    if head.is_adopted and not base.document:
        summary = "(a stack) adopts a running platform into a new state; cannot tell what changes"
        detail = (
            "what is imported runs and has its access already. Read adopt's report and the plan"
        )
        yield Finding(Group.UNKNOWN, "", summary, [detail])
    if not base.document:
        return
    if keys := _changed(base.state, head.state):
        edits = (Edit((key,), base.state.get(key), head.state.get(key), "update") for key in keys)
        summary = "(a stack) loses sight of its state, unless that is migrated first"
        yield Finding(Group.DATA_LOSS, "", summary, list(map(edit_line, edits)))
    for name in sorted(base.providers.keys() & head.providers.keys()):
        old, new = provider_settings(plan.base, name), provider_settings(plan, name)
        keys = [k for k in _changed(old, new) if k not in INHERITED_SETTINGS]
        if keys := [key for key in keys if not awaited(new.get(key))]:
            summary = f"has other {codes(keys)}; cannot tell if it still reaches the same objects"
            yield Finding(Group.UNKNOWN, f"provider.{name}", summary)
    old, new = (side.section("terraform").get("required_providers", {}) for side in (base, head))
    for name in sorted(old.keys() & new.keys()):
        if old[name] != new[name]:
            edit = Edit(("required_providers", name), old[name], new[name], "update")
            summary = "may be another release; cannot tell what that plans"
            yield Finding(Group.UNKNOWN, f"provider.{name}", summary, [edit_line(edit)])
    if sections := [x for x in _changed(base.document, head.document) if x not in JUDGED_SECTIONS]:
        yield Finding(Group.UNKNOWN, "", f"(a stack) changes {codes(sections)}; cannot tell how")
    if outputs := _changed(base.section("output"), head.section("output")):
        yield Finding(Group.ROUTINE, "", f"(a stack) changes the outputs {codes(outputs, 10)}")

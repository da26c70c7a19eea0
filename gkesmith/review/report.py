"""Compares two outputs."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gkesmith.review.access import access_findings
from gkesmith.review.actions import action_findings
from gkesmith.review.capacity import Capacity, count_into
from gkesmith.review.findings import Finding, Group
from gkesmith.review.hazards import hazard_findings
from gkesmith.review.output import CannotReview, Stack
from gkesmith.review.plan import Plan
from gkesmith.review.stacks import removal_finding, stack_findings

JUDGES = (stack_findings, action_findings, hazard_findings, access_findings)


@dataclass
class Report:
    """Stacks that are the same on both sides are left out of all of this."""

    findings: list[Finding] = field(default_factory=list)
    plans: list[Plan] = field(default_factory=list)
    before: Capacity = field(default_factory=Capacity)
    after: Capacity = field(default_factory=Capacity)

    def of(self, group: Group) -> list[Finding]:
        found = (finding for finding in self.findings if finding.group is group)
        return sorted(found, key=lambda finding: (finding.accepted, not finding.urgent))

    @property
    def unaccepted(self) -> list[Finding]:
        return [loss for loss in self.of(Group.DATA_LOSS) if not loss.accepted]

    def accept(self, addresses: Iterable[str]) -> list[str]:
        """Returns those that do not name exactly one loss. The stack may be left out."""
        named: dict[str, list[Finding]] = {}
        for loss in self.of(Group.DATA_LOSS):
            for name in {loss.full_address, loss.address} - {""}:
                named.setdefault(name, []).append(loss)
        unmatched = []
        for address in addresses:
            match named.get(address):
                case [loss]:
                    loss.accepted = True
                case _:
                    unmatched.append(address)
        return unmatched


def compare(base: dict[str, Stack], head: dict[str, Stack]) -> Report:
    report = Report()
    gone = {name: stack for name, stack in base.items() if name not in head}
    for name, stack in head.items():
        # Under a new name, a stack is still the same if it has the same state.
        same_state = (old for old in gone if stack.state and gone[old].state == stack.state)
        old = base.get(name) or gone.pop(next(same_state, ""), Stack(name, {}))
        if old.document != stack.document:
            _compare_stack(report, old, stack)
    new_stacks = [stack for name, stack in head.items() if name not in base]
    report.findings[:0] = [removal_finding(stack, new_stacks) for stack in gone.values()]
    return report


def _compare_stack(report: Report, base: Stack, head: Stack) -> None:
    try:
        plan = Plan(base, head)
        findings = [finding for judge in JUDGES for finding in judge(plan)]
        count_into(report.before, plan if head.is_adopted > base.is_adopted else plan.base)
        count_into(report.after, plan)
    except RecursionError as error:
        raise CannotReview(f"The references in the stack {head.name} form a cycle.") from error
    for finding in findings:
        finding.stack = head.name
    report.findings += findings
    report.plans.append(plan)

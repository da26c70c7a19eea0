"""Edits that a plan shows as routine, or not at all, but that fail or do nothing."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from gkesmith.review.actions import is_abandoned
from gkesmith.review.findings import Finding, Group
from gkesmith.review.manifests import object_of
from gkesmith.review.plan import Change, Plan
from gkesmith.review.protection import is_guarded, prevents_destroy, protection_flags
from gkesmith.review.scope import references
from gkesmith.review.values import every, first, is_on, number
from gkesmith.review.wording import code, codes, edit_line, value

Hazard = tuple[str, list[str]]

# Google refuses to delete these while something uses them.
HELD_WHILE_USED = {
    "google_compute_address": ("google_compute_instance", "google_compute_router_nat"),
    "google_compute_disk": ("google_compute_instance",),
    "google_compute_global_address": ("google_service_networking_connection",),
    "google_compute_network": ("google_",),
    "google_compute_resource_policy": ("google_container_", "google_compute_"),
    "google_compute_subnetwork": ("google_container_", "google_compute_"),
}
# Google deletes these along with their parent, whether or not Terraform sees an edit in them.
DELETED_WITH = {
    "google_compute_router": ("google_compute_router_nat",),
    "google_container_cluster": ("google_container_node_pool",),
    "google_service_account": ("google_project_iam_", "google_service_account_iam_"),
    "google_sql_database_instance": ("google_sql_database", "google_sql_user"),
}
SHRINKING_TIERS = ("ZONAL", "REGIONAL", "ENTERPRISE", "HIGH_SCALE_SSD")
NEEDS_STOPPED_VM = ("machine_type", "min_cpu_platform", "service_account", "shielded_instance_")
IMMUTABLE_FIELDS = {
    "ClusterRoleBinding": "roleRef",
    "DaemonSet": "spec.selector",
    "Deployment": "spec.selector",
    "Job": "spec.template",
    "PersistentVolumeClaim": "spec.storageClassName spec.accessModes",
    "RoleBinding": "roleRef",
    "StatefulSet": "spec.selector spec.serviceName spec.volumeClaimTemplates",
    "StorageClass": "provisioner parameters reclaimPolicy volumeBindingMode",
}


def _version(text: Any) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", str(text))]


def _is_lower(new: Any, old: Any) -> bool:
    """On the parts that both name, so that 1.32 is not below 1.32.8."""
    after, before = _version(new), _version(old)
    return after[: len(before)] < before[: len(after)]


def _in_place(change: Change) -> Iterator[Hazard]:
    for edit in change.edits:
        if edit.effect != "update":
            continue
        line = [edit_line(edit)]
        match change.type, edit.name:
            case "google_filestore_instance", "file_shares.capacity_gb":
                shrinks = (number(edit.new) or float("inf")) < (number(edit.old) or 0)
                if shrinks and change.new.get("tier") not in SHRINKING_TIERS:
                    yield "fails at apply: a share on a basic tier cannot shrink", line
            case (("google_filestore_instance" | "google_compute_resource_policy"), "name"):
                yield "fails at apply: it cannot be renamed, though the plan shows an update", line
            case "google_sql_database_instance", "database_version":
                if _is_lower(edit.new, edit.old):
                    yield "fails at apply: a major version cannot go down", line
                else:
                    yield "changes major version in place, with downtime and no way back", line
            case "google_container_cluster", "min_master_version" if _is_lower(edit.new, edit.old):
                yield "has an edit with no effect: the control plane is never downgraded", line
            case "google_compute_instance", name if name.startswith(NEEDS_STOPPED_VM):
                if not is_on(change.new.get("allow_stopping_for_update")):
                    yield "fails at apply: it needs `allow_stopping_for_update`", line
            case "kubectl_manifest", name:
                fields = IMMUTABLE_FIELDS.get(str(first(object_of(change.old), "kind")), "").split()
                if any(f"{name}.".startswith(f"yaml_body.{field}.") for field in fields):
                    yield "fails at apply: Kubernetes does not let this field change", line


def _secondary_ranges(change: Change) -> Iterator[Hazard]:
    old, new = (
        {
            str(first(x, "range_name")): first(x, "ip_cidr_range")
            for x in every(side, "secondary_ip_range")
        }
        for side in (change.old, change.new)
    )
    edited = [
        f"{value(name)}: {value(cidr)} → {value(new[name])}"
        for name, cidr in old.items()
        if new.get(name, cidr) != cidr
    ]
    if edited:
        yield "fails at apply: a secondary range cannot be edited. Add another instead", edited
    is_sent = new or is_on(change.new.get("send_secondary_ip_range_if_empty"))
    if is_sent and (removed := [value(name) for name in old if name not in new]):
        yield "fails at apply if a cluster still uses a range that is removed", removed


def _without_effect(change: Change) -> Iterator[Hazard]:
    reasons = {"ignored": "it is in `ignore_changes`", "keep": "what is unset keeps its value"}
    # A pool's first count follows its limits, without the user meaning to edit it.
    resized = any(edit.name.startswith("autoscaling") for edit in change.edits)
    meant = [edit for edit in change.edits if not (resized and edit.name == "initial_node_count")]
    for effect, reason in reasons.items():
        if edits := [edit for edit in meant if edit.effect == effect]:
            yield f"has an edit with no effect: {reason}", list(map(edit_line, edits))


def _destruction(plan: Plan, change: Change, users: list[Change]) -> Iterator[Hazard]:
    if prevents_destroy(plan.stack.resources.get(change.address, {})):
        yield "stops the plan: it has `prevent_destroy`", []
    elif is_guarded(plan.base.stack, plan.stack, str(change.old_address)):
        yield "stops the plan: `deletion_protection` is on", []
    elif flags := protection_flags(change.type, change.old):
        first_step = "Turning that off takes an apply of its own"
        yield f"fails at apply, perhaps half-way: {codes(flags)} is on. {first_step}", []
    provider = plan.base.stack.provider_of(str(change.old_address))
    if change.action == "delete" and "." in provider and provider not in plan.stack.providers:
        yield f"stops the plan: deleting it needs the provider {code(provider)}, which is gone", []
    if is_abandoned(change):
        return
    staying = [user for user in users if not user.destroys]
    holders = HELD_WHILE_USED.get(change.type, ())
    if holding := [user.address for user in staying if user.type.startswith(holders)]:
        yield f"fails at apply: it is still in use by {codes(holding)}", []


def _replacement(plan: Plan, change: Change, users: list[Change]) -> Iterator[Hazard]:
    same_name = change.old.get("name", "") == change.new.get("name")
    if change.type == "google_sql_database_instance" and same_name:
        yield "may fail at apply: a deleted instance's name can stay blocked for a week", []
    if change.type == "google_container_cluster":
        providers = plan.stack.providers.items()
        if cut_off := [name for name, body in providers if change.address in references(body)]:
            yield f"may stop the plan: {codes(cut_off)} cannot reach a cluster being replaced", []
    inside = DELETED_WITH.get(change.type, ())
    if lost := [
        user.address for user in users if user.type.startswith(inside) and not user.destroys
    ]:
        yield f"takes {codes(lost)} with it, which only a second apply brings back", []


def _users(plan: Plan) -> dict[str | None, list[Change]]:
    """For each address of the base, the resources whose arguments refer to it there."""
    users: dict[str | None, list[Change]] = defaultdict(list)
    if any(change.destroys for change in plan.changes.values()):
        for change in plan.changes.values():
            for address in set(references(plan.base.stack.resources.get(change.old_address or ""))):
                users[address].append(change)
    return users


def hazard_findings(plan: Plan) -> Iterator[Finding]:
    users = _users(plan)
    for change in plan.changes.values():
        hazards: list[Hazard] = []
        if change.destroys:
            hazards += _destruction(plan, change, users[change.old_address])
        if change.action == "replace":
            hazards += _replacement(plan, change, users[change.old_address])
        elif change.edits:
            hazards += [*_in_place(change), *_secondary_ranges(change), *_without_effect(change)]
        yield from (Finding(Group.FAILS, change.address, *hazard) for hazard in hazards)

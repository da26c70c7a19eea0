"""One finding for each resource that Terraform will touch, grouped by what is at stake."""

import re
from collections.abc import Iterator

from gkesmith.review.edits import Comparison
from gkesmith.review.facts import facts_of
from gkesmith.review.findings import Finding, Group
from gkesmith.review.manifests import object_of
from gkesmith.review.plan import Change, Plan
from gkesmith.review.scope import references
from gkesmith.review.values import Json, first, is_on
from gkesmith.review.wording import attribute, code, codes, edit_line, value

HOLDS_DATA = {
    "google_compute_disk": "the disk's contents",
    "google_container_cluster": "everything in the cluster",
    "google_filestore_instance": "the share's files",
    "google_sql_database": "its tables",
    "google_sql_database_instance": "its databases and backups",
}
OBJECT_HOLDS_DATA = {
    "CustomResourceDefinition": "every object of that kind",
    "Namespace": "everything in the namespace",
    "PersistentVolume": "the volume's contents",
    "PersistentVolumeClaim": "the volume's contents",
}
_PICKS_NAMESPACES = re.compile(r'if contains\(\[[^]]*"Namespace"')
_NAMES = ("name", "account_id", "metadata.name")


def is_abandoned(change: Change) -> bool:
    """Whether deleting it only makes Terraform forget it. The state decides, so the base does."""
    old = change.old
    keeps_api = old.get("disable_on_destroy") is False
    return old.get("deletion_policy") == "ABANDON" or is_on(old.get("apply_only")) or keeps_api


def _contents(change: Change) -> str | None:
    if _PICKS_NAMESPACES.search(str(change.old.get("for_each"))):
        return "what is in the namespaces and CRDs of its download"
    if change.type == "kubectl_manifest":
        return OBJECT_HOLDS_DATA.get(str(first(object_of(change.old), "kind")))
    return HOLDS_DATA.get(change.type)


def _is_out_of_sight(change: Change) -> bool:
    is_manifest = change.type == "kubectl_manifest"
    return not facts_of(change.type) or (is_manifest and object_of(change.old) is None)


def _identity(type_: str, config: Json) -> tuple[str, str]:
    return type_, next((str(x) for path in _NAMES if (x := first(config, path))), repr(config))


def _reasons(plan: Plan, change: Change) -> Iterator[str]:
    for edit in change.edits:
        if edit.effect == "replace":
            causes = plan.causes(change, edit)
            follows = f", as {codes(causes)} is replaced" if causes else ""
            yield (
                edit_line(edit)
                + follows
                + ("" if edit.certain else ", unless it has that value already")
            )
    if change.triggers:
        yield f"follows {codes(change.triggers)}"
    for path in change.unignored:
        name = code(".".join(step for step in path if isinstance(step, str)))
        yield f"{name} is no longer ignored: if it has grown past this size, it is replaced"


def _destruction(plan: Plan, change: Change, successor: str | None) -> Iterator[Finding]:
    verb = "is removed" if change.action == "delete" else "is replaced"
    verb = verb if change.is_certain else "may be replaced"
    details = list(_reasons(plan, change))
    if successor:
        details.append(
            f"{code(successor)} is new and has its name. To keep it, use `renamed_from` or a "
            "`moved` block"
        )
    if is_abandoned(change):
        instance = plan.base.stack.resources[str(change.old_address)].get("instance")
        goes_anyway = any(
            x in plan.changes and plan.changes[x].destroys for x in references(instance)
        )
        summary = (
            verb if goes_anyway or change.triggers else f"{verb}; the old one is left in place"
        )
        yield Finding(Group.DESTROYED, change.address, summary, details)
    elif contents := _contents(change):
        yield Finding(Group.DATA_LOSS, change.address, f"{verb}, losing {contents}", details)
    else:
        is_pool = change.type == "google_container_node_pool"
        summary = verb + ", and all its nodes stop" * is_pool
        yield Finding(Group.DESTROYED, change.address, summary, details, urgent=is_pool)
        if _is_out_of_sight(change):
            yield Finding(Group.UNKNOWN, change.address, f"{verb}; cannot tell if it holds data")


def _in_place(change: Change) -> Iterator[Finding]:
    if unknown := [edit_line(edit) for edit in change.edits if edit.effect == "unknown"]:
        stake = f", losing {contents}" if (contents := _contents(change)) else ""
        summary = f"changes; cannot tell if that replaces or removes anything{stake}"
        yield Finding(Group.UNKNOWN, change.address, summary, unknown)
    if updates := [edit_line(edit) for edit in change.edits if edit.effect == "update"]:
        summary = "changes in place" if change.action == "update" else "also changes"
        yield Finding(Group.ROUTINE, change.address, summary, updates)


def _unknown_arguments(change: Change) -> list[str]:
    arguments = {k: v for k, v in change.new.items() if k not in ("count", "for_each")}
    edits = Comparison(change.type, {}, arguments).edits()
    return [attribute(edit) for edit in edits if edit.effect == "unknown"]


def _addition(change: Change) -> Iterator[Finding]:
    if change.action == "import":
        summary = "is imported; cannot tell how the real object differs, which may replace it"
        yield Finding(Group.UNKNOWN, change.address, summary)
    elif not facts_of(change.type):
        yield Finding(Group.UNKNOWN, change.address, "is new; cannot tell what it opens or changes")
    elif unknown := _unknown_arguments(change):
        yield Finding(Group.UNKNOWN, change.address, "is new; cannot tell what these do", unknown)
    else:
        name = next((x for path in _NAMES if (x := first(change.new, path))), None)
        yield Finding(Group.ROUTINE, change.address, f"is new: {value(name)}" if name else "is new")


def action_findings(plan: Plan) -> Iterator[Finding]:
    changes = plan.changes.values()
    created = {_identity(c.type, c.new): c.address for c in changes if c.action == "create"}
    for change in changes:
        if change.old_address is None:
            yield from _addition(change)
            continue
        if change.old_address != change.address:
            yield Finding(Group.ROUTINE, change.address, f"was {code(change.old_address)}")
        if change.action == "forget":
            yield Finding(Group.ROUTINE, change.address, "stays, but is no longer managed")
        elif change.destroys:
            same = created.get(_identity(change.type, change.old))
            yield from _destruction(plan, change, same if change.action == "delete" else None)
        yield from _in_place(change)

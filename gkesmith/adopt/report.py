"""What adopt prints."""

from collections.abc import Iterator

from constructs_lib.layout.manifests import object_key
from gkesmith.adopt.old_state import Existing
from gkesmith.adopt.takeover import Takeover
from gkesmith.review.output import type_of
from gkesmith.review.wording import edit_line, value

_NOT_IN_THE_CLOUD = ("random_", "null_", "time_", "local_", "terraform_")
_IF_NEW = {
    "google_gke_hub_feature": "if it is on already, list it among the existing fleet features",
    "kubernetes_job": "runs once more",
    "kubectl_manifest": "applied over the object, if it exists",
    "local_file": "overwritten, if it exists",
}
_IF_LEFT = {
    "google_project_iam_member": "stays granted",
    "google_service_account_iam_member": "stays granted",
    "kubernetes_cluster_role_binding": "stays granted",
    "helm_release": "do not uninstall it: the deployment takes over its objects",
    "kubectl_manifest": "unless one of the deployment's downloads holds it",
}


def report(takeover: Takeover) -> Iterator[str]:
    matches = takeover.matches | _manifests(takeover)
    new = [address for address in takeover.new() if address not in matches]
    left = [each for each in takeover.left() if each not in matches.values()]
    sections = {
        "Matched": [f"{ours} <- {old.address}" for ours, old in matches.items()],
        "Carried over": list(_carried(takeover)),
        "Changed in place": [
            "\n    ".join([address, *map(edit_line, edits)])
            for address, edits in takeover.updates.items()
        ],
        "To be created": [_noted(address, _IF_NEW.get(type_of(address))) for address in new],
        "Left unmanaged, and not destroyed": [_left(takeover, each) for each in left],
    }
    for title, lines in sections.items():
        yield f"{title} ({len(lines)})"
        yield from (f"  {line}" for line in sorted(lines))
        yield ""


def _manifests(takeover: Takeover) -> dict[str, Existing]:
    """These need no import."""
    found: dict[str, Existing] = {}
    for old in takeover.left("kubectl_manifest"):
        key = object_key(*(old.attributes.get(x) or "" for x in ("kind", "namespace", "name")))
        found |= {x: old for x in takeover.new("kubectl_manifest") if x.endswith(f"_{key}")}
    return found


def _carried(takeover: Takeover) -> Iterator[str]:
    adoption = takeover.adoption
    for address, entries in adoption.kept.items():
        lines = (f"`{name}` stays {value(one.kept)}. {one.why}" for name, one in entries.items())
        yield "\n    ".join([address, *lines])
    for address, account in adoption.accounts.items():
        yield f"{address} is not created: {account.email} stays in its place"
    for address, password in adoption.passwords.items():
        yield f"{address} is not created: {password.user} keeps its password"


def _left(takeover: Takeover, old: Existing) -> str:
    if old.type.startswith(_NOT_IN_THE_CLOUD):
        return _noted(old.address, "nothing in the cloud")
    return _noted(old.address, takeover.id_of(old), _IF_LEFT.get(old.type))


def _noted(address: str, *notes: str | None) -> str:
    return f"{address} ({'; '.join(filter(None, notes))})" if any(notes) else address

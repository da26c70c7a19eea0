"""Fleet"""

from collections.abc import Iterator

from constructs_lib.layout.fleet import joins_fleet, member_keys
from constructs_lib.rules.paths import ROOT, At
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import Site, each_target, once
from constructs_lib.rules.syntax import KUBERNETES_LABEL_FIX, kubernetes_label_fault
from constructs_lib.rules.wording import nearest
from constructs_lib.spec import ExistingClusterSpec, FleetSpec, PlatformSpec

_FLEET = ROOT / "fleet"


def _the_fleet(site: Site) -> Iterator[tuple[FleetSpec, PlatformSpec]]:
    if site.platform.fleet:
        yield site.platform.fleet, site.platform


@rule(_the_fleet, required=True)
def fleet_member(fleet: FleetSpec, platform: PlatformSpec) -> Findings:
    """Ingresses have a config cluster, and it and their clusters are members. A cluster that is
    reached by a kubeconfig is a member only through its `existing_membership`."""
    for at, key in (_FLEET / "clusters").each(fleet.clusters):
        spec = platform.existing_clusters.get(key)
        if spec and not spec.id and not spec.existing_membership:
            why = "A cluster that is reached by a kubeconfig cannot be enrolled from here."
            yield at, why, "Register the cluster yourself, and give its `existing_membership`."
    members = set(member_keys(platform))
    named = [(_FLEET / "config_cluster", fleet.config_cluster)] if fleet.config_cluster else []
    if fleet.ingresses and not named:
        why = "One member must hold the ingress objects."
        yield _FLEET / "config_cluster", why, nearest("", members, "Name one of the members.")
    for name, ingress in fleet.ingresses.items():
        named += (_FLEET / "ingresses" / name / "clusters").each(ingress.clusters)
    for at, key in named:
        if key not in members:
            fix = nearest(key, members, "Add it to `fleet.clusters`.")
            yield at, "The fleet has no member with this key.", fix


@rule(once, required=True)
def membership(site: Site) -> Findings:
    """A membership is named only for a cluster that the platform enrols."""
    members = set(member_keys(site.platform))
    for at, spec in each_target(site):
        if not spec.membership_name:
            continue
        if isinstance(spec, ExistingClusterSpec) and spec.existing_membership:
            yield at / "membership_name", "The existing membership has its name.", "Remove it."
        elif at[1] not in members and not joins_fleet(spec):
            why = "This cluster joins no fleet."
            yield at / "membership_name", why, "Remove it, or add the cluster to `fleet`."


@rule(_the_fleet)
def ingress(fleet: FleetSpec, platform: PlatformSpec) -> Findings:
    """An ingress selects pods by valid labels, in GKE clusters with HTTP load balancing."""
    serving: set[str] = set()
    for name, spec in fleet.ingresses.items():
        serving.update(spec.clusters or member_keys(platform))
        for key, value in spec.selector.items():
            if fault := kubernetes_label_fault(key, value):
                yield _FLEET / "ingresses" / name / "selector" / key, fault, KUBERNETES_LABEL_FIX
    for key, existing in platform.existing_clusters.items():
        if key in serving and not existing.id:
            why = "A multi-cluster ingress serves only from GKE clusters that are named by `id`."
            yield (
                At(("existing_clusters", key, "id")),
                why,
                "Give it, or list the serving clusters.",
            )
    for key, cluster in platform.clusters.items():
        if key in serving and not cluster.addons.http_load_balancing:
            at = At(("clusters", key, "addons", "http_load_balancing"))
            yield at, "A multi-cluster ingress needs this add-on.", "Turn it on."

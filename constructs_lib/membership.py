"""Fleet memberships and features, which are made once whoever needs them."""

from constructs_lib.bindings import google
from constructs_lib.component import Component, Element
from constructs_lib.kubernetes_cluster import KubernetesCluster
from constructs_lib.project import Project

_FEATURE_APIS = {
    "multiclusteringress": ("multiclusteringress", "multiclusterservicediscovery"),
    "multiclusterservicediscovery": ("multiclusterservicediscovery", "trafficdirector", "dns"),
    "configmanagement": ("anthosconfigmanagement",),
    "policycontroller": ("anthospolicycontroller",),
}


class Membership(Component):
    """A cluster's place in the project's fleet."""

    def __init__(self, cluster: KubernetesCluster) -> None:
        super().__init__(cluster, "membership", cluster.stems)
        self.resource = None
        if cluster.existing_membership:
            self.id = cluster.existing_membership
            *_, self.location, _, self.name = ["", "", *self.id.split("/")]
            return
        hub, self.location = google.gke_hub_membership, "global"
        self.resource = self.declare(
            hub.GkeHubMembership,
            "",
            project=self.project.id,
            membership_id=cluster.workloads.membership_name or cluster.name,
            location=self.location,
            labels=self.project.labels,
            endpoint=hub.GkeHubMembershipEndpoint(
                gke_cluster=hub.GkeHubMembershipEndpointGkeCluster(
                    resource_link=f"//container.googleapis.com/{cluster.id}"
                )
            ),
            authority=hub.GkeHubMembershipAuthority(
                issuer=f"https://container.googleapis.com/v1/{cluster.id}"
            ),
        )
        self.after(self.resource, self.project.api("gkehub"))
        self.project.later(lambda: self.resource and self.after(self.resource, cluster.ready))
        self.id, self.name = self.resource.id, self.resource.membership_id

    @classmethod
    def of(cls, cluster: KubernetesCluster) -> "Membership":
        return cluster.once("membership", lambda: cls(cluster))


def feature(project: Project, name: str, config: Membership | None = None) -> Element | None:
    """A fleet feature, or None if another stack manages it. Only ingress takes a `config`."""
    if project.spec.fleet and name in project.spec.fleet.existing_features:
        return None

    def declare() -> Element:
        hub = google.gke_hub_feature
        resource = project.declare(
            hub.GkeHubFeature,
            name,
            project=project.id,
            name=name,
            location="global",
            labels=project.labels,
            spec=hub.GkeHubFeatureSpec(
                multiclusteringress=hub.GkeHubFeatureSpecMulticlusteringress(
                    config_membership=config.id
                )
            )
            if config
            else None,
        )
        return project.after(resource, *map(project.api, ("gkehub", *_FEATURE_APIS[name])))

    return project.once(f"feature {name}", declare)

"""A GKE cluster, with its pools and all that its spec puts into it."""

from functools import cached_property

from constructs_lib.account import Account
from constructs_lib.bindings import google
from constructs_lib.cluster_settings import cluster_settings, oauth_scopes
from constructs_lib.component import Element
from constructs_lib.firewall import allow_traffic
from constructs_lib.kubeconfig import Kubeconfig
from constructs_lib.kubernetes_cluster import Endpoint, gke_endpoint
from constructs_lib.layout.cluster import NODE_ROLES, ClusterLayout
from constructs_lib.network import Network
from constructs_lib.node_pool import NodePool
from constructs_lib.spec import AccountSpec, AuthorizedNetwork, ClusterSpec, FirewallSpec
from constructs_lib.subnet import Subnet
from constructs_lib.text import literal
from constructs_lib.workloads import ClusterWithWorkloads


class Cluster(ClusterWithWorkloads):
    resource: "google.container_cluster.ContainerCluster"

    def __init__(self, network: Network, key: str, spec: ClusterSpec | None = None) -> None:
        project = network.project
        self.spec = project.spec.clusters[key] = (spec or ClusterSpec()).model_copy(deep=True)
        super().__init__(network, key, self.spec)
        self.network = network
        settings = literal(self.spec.model_copy(update={"pools": {}, "manifests": {}}))
        self.layout = layout = ClusterLayout(project.spec, key, settings)
        self.name, self.location, self.autopilot = layout.name, layout.location, settings.autopilot
        self.workload_pool = f"{project.id}.svc.id.goog"
        self.scopes = oauth_scopes(settings)
        self.subnet = (
            network.subnet(settings.subnet)
            if settings.subnet
            else Subnet(self, self.stems_with("nodes"), layout.subnet, network.path)
        )
        self.node_account = self._node_account()
        self.resource = self._declare_cluster()
        self.id = self.resource.id
        self.webhook_firewall = self._open_webhook_ports()
        self.pools: dict[str, NodePool] = {}
        for pool_key, pool in self.spec.pools.items():
            NodePool(self, pool_key, pool)
        project.later(lambda: self.system_pool)
        self.add_workloads()
        if settings.kubeconfig.file or settings.kubeconfig.admin_token:
            self._kubeconfig()

    def _node_account(self) -> Account:
        if key := self.spec.node_account:
            account = Account.shared(self.project, key)
        else:
            own = AccountSpec(name=self.layout.node_account_id)
            account = Account(self, self.stems_with("nodes"), own)
        if account.spec.roles is None:
            account.grant(NODE_ROLES)
        return account

    def _declare_cluster(self) -> "google.container_cluster.ContainerCluster":
        project, spec, gke = self.project, self.layout.spec, google.container_cluster
        timeout = f"{spec.timeout_minutes}m"
        resource = self.declare(
            gke.ContainerCluster,
            "",
            project=project.id,
            name=self.name,
            location=self.location,
            node_locations=sorted(set(self.layout.zones) - {self.location}) or None,
            network=self.network.path,
            subnetwork=self.subnet.path,
            master_authorized_networks_config=self._authorized_networks(),
            resource_labels=project.labels,
            deletion_protection=project.protected,
            timeouts=gke.ContainerClusterTimeouts(create=timeout, update=timeout, delete=timeout),
            lifecycle=project.lifecycle(
                protect=True,
                # These describe the default pool, which is gone after creation.
                ignore=None
                if spec.autopilot
                else ["initial_node_count", "node_config", "node_pool"],
            ),
            **cluster_settings(self.layout, self.node_account.email, self.workload_pool),
        )
        self.after(resource, project.api("container"), self.node_account.grants.values())
        if spec.private_nodes:
            self.after(resource, self.network.nat(self.layout.region))
            self.network.peers(resource, turn=2)
        return resource

    def _authorized_networks(
        self,
    ) -> "google.container_cluster.ContainerClusterMasterAuthorizedNetworksConfig":
        gke, given = google.container_cluster, self.layout.spec.authorized_networks
        # Without the block, the provider would leave an earlier list in force.
        given = ["0.0.0.0/0"] if given == "anywhere" else given
        entries = [
            AuthorizedNetwork(range=entry, name=entry) if isinstance(entry, str) else entry
            for entry in given
        ]
        return gke.ContainerClusterMasterAuthorizedNetworksConfig(
            cidr_blocks=[
                gke.ContainerClusterMasterAuthorizedNetworksConfigCidrBlocks(
                    cidr_block=self.network.range(entry.range), display_name=entry.name
                )
                for entry in entries
            ]
            or None
        )

    def _open_webhook_ports(self) -> Element | None:
        layout = self.layout
        if not (layout.control_plane and layout.spec.webhook_ports):
            return None
        rule = FirewallSpec(
            name=layout.webhook_firewall_name,
            allow={"tcp": layout.spec.webhook_ports},
            ranges=[layout.control_plane],
            target_tags=[layout.tag],
        )
        return allow_traffic(self, "webhooks", self.network.name, rule)

    @cached_property
    def system_pool(self) -> NodePool | None:
        """The pool that others wait for. Only known once every pool has been added."""
        layouts = ClusterLayout(self.project.spec, self.key, self.spec).pools
        for key in layouts.keys() - self.pools.keys():
            NodePool(self, key, layouts[key].spec)
        fit = [key for key, pool in layouts.items() if pool.runs_system_pods]
        return self.pools[fit[0]] if fit else None

    @property
    def ready(self) -> Element:
        return self.system_pool.resource if self.system_pool else self.resource

    @property
    def endpoint_details(self) -> Endpoint:
        route = self.spec.connection.route
        # `endpoint` is the private address whenever there is no public one.
        use_default = route == "vpc" and (self.spec.private_endpoint or not self.spec.private_nodes)
        return gke_endpoint(self.project.addresses[self.resource], None if use_default else route)

    @property
    def endpoint(self) -> str:
        return self.endpoint_details.host

    @property
    def pod_range(self) -> str:
        pods = self.layout.pods
        return (
            self.subnet.range(pods) if pods and "/" not in pods else self.resource.cluster_ipv4_cidr
        )

    @property
    def nat_ip(self) -> str | None:
        return self.network.nat_ip(self.layout.region)

    def _kubeconfig(self) -> Kubeconfig:
        return self.once("kubeconfig", lambda: Kubeconfig(self, self.spec.kubeconfig))

    @property
    def kubeconfig(self) -> str:
        return self._kubeconfig().text

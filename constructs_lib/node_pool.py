"""A node pool."""

import re
from typing import TYPE_CHECKING

from constructs_lib.bindings import google
from constructs_lib.component import Component, Element, keys_so_far
from constructs_lib.firewall import allow_traffic
from constructs_lib.gpu import prepare_for_gpus
from constructs_lib.node_config import node_config
from constructs_lib.spec import FirewallSpec, PoolSpec
from constructs_lib.text import literal

if TYPE_CHECKING:
    from constructs_lib.cluster import Cluster

pools = google.container_node_pool


class NodePool(Component):
    """A pool, and whatever its machine needs from the cluster and the network."""

    def __init__(self, cluster: "Cluster", key: str, spec: PoolSpec | None = None) -> None:
        spec = cluster.spec.pools[key] = spec or PoolSpec()
        super().__init__(cluster, f"pool {key}", cluster.stems_with(*keys_so_far(key, spec)))
        cluster.pools[key] = self
        self.cluster = cluster
        self.layout = layout = cluster.layout.pool(key, literal(spec))
        self.placement_policy = self._new_placement_policy()
        self.turn_firewall = self._open_turn_ports()
        project, nodes = self.project, layout.nodes
        timeout = f"{spec.timeout_minutes or (120 if layout.gpus else 60)}m"
        on_channel, version = cluster.spec.channel != "UNSPECIFIED", cluster.spec.version or ""
        self.resource = self.declare(
            pools.ContainerNodePool,
            "",
            project=project.id,
            name=layout.name,
            cluster=cluster.resource.name,
            location=cluster.location,
            node_locations=sorted(set(spec.zones)) or None,
            # Anything less than a full version would differ from what GKE reports, for ever.
            version=version if not on_channel and re.search(r"-gke\.\d+$", version) else None,
            node_count=nodes if isinstance(nodes, int) else None,
            initial_node_count=None
            if isinstance(nodes, int)
            else (nodes.min if nodes.initial is None else nodes.initial),
            autoscaling=self._autoscaling(),
            max_pods_per_node=spec.max_pods,
            management=pools.ContainerNodePoolManagement(
                auto_repair=not layout.flex_start, auto_upgrade=on_channel
            ),
            upgrade_settings=None
            if layout.flex_start
            else pools.ContainerNodePoolUpgradeSettings(
                strategy="SURGE", max_surge=layout.max_surge, max_unavailable=layout.max_unavailable
            ),
            queued_provisioning={"enabled": True} if layout.capacity == "queued" else None,
            placement_policy=self._placement(),
            network_config=self._network_config(),
            node_config=node_config(layout, cluster.node_account.email, cluster.scopes, project.id),
            timeouts=pools.ContainerNodePoolTimeouts(
                create=timeout, update=timeout, delete=timeout
            ),
            lifecycle=project.lifecycle(
                protect=True,
                # `cluster` may be in the state as a name or as an id; `follows` does its job.
                ignore=["cluster", "initial_node_count"],
                follows=cluster.resource,
            ),
        )
        self.after(self.resource, cluster.node_account.grants.values())
        if layout.gpus:
            # GKE only taints GPU nodes if the cluster has another pool by then.
            project.later(lambda: self.after(self.resource, cluster.ready))

    def _autoscaling(self) -> "google.container_node_pool.ContainerNodePoolAutoscaling | None":
        layout = self.layout
        if isinstance(layout.nodes, int):
            return None
        if layout.flex_start:
            return pools.ContainerNodePoolAutoscaling(
                total_min_node_count=0, total_max_node_count=layout.max_nodes, location_policy="ANY"
            )
        return pools.ContainerNodePoolAutoscaling(
            min_node_count=layout.nodes.min, max_node_count=layout.nodes.max
        )

    def _new_placement_policy(
        self,
    ) -> "google.compute_resource_policy.ComputeResourcePolicy | None":
        if self.layout.spec.placement != "compact" or not self.layout.placement_policy:
            return None
        policy = self.declare(
            google.compute_resource_policy.ComputeResourcePolicy,
            "",
            project=self.project.id,
            name=self.layout.placement_policy,
            region=self.cluster.layout.region,
            group_placement_policy={"collocation": "COLLOCATED"},
        )
        return self.after(policy, self.project.api("compute"))

    def _placement(self) -> "google.container_node_pool.ContainerNodePoolPlacementPolicy | None":
        name = self.placement_policy.name if self.placement_policy else self.layout.placement_policy
        return (
            pools.ContainerNodePoolPlacementPolicy(type="COMPACT", policy_name=name)
            if name
            else None
        )

    def _network_config(self) -> "google.container_node_pool.ContainerNodePoolNetworkConfig | None":
        layout, cluster = self.layout, self.cluster
        nics = prepare_for_gpus(cluster, layout) if layout.gpus else []
        made_public = layout.turn and cluster.spec.private_nodes
        if not (nics or made_public or layout.spec.pod_range):
            return None
        nic = pools.ContainerNodePoolNetworkConfigAdditionalNodeNetworkConfigs
        return pools.ContainerNodePoolNetworkConfig(
            additional_node_network_configs=[
                nic(network=network, subnetwork=subnet) for network, subnet in nics
            ]
            or None,
            enable_private_nodes=cluster.spec.private_nodes and not layout.turn,
            pod_range=layout.spec.pod_range,
        )

    def _open_turn_ports(self) -> Element | None:
        layout, turn = self.layout, self.layout.turn
        if turn is None:
            return None
        ports = [str(turn.port), turn.relay_ports]
        rule = FirewallSpec(
            name=layout.turn_firewall_name,
            allow={"tcp": ports, "udp": ports},
            ranges=turn.source_ranges,
            target_tags=[layout.turn_tag],
        )
        return allow_traffic(self, "turn", self.cluster.network.name, rule)

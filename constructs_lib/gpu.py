"""What GPU pools need from their cluster. Each part is made once, whichever pool asks first."""

from typing import TYPE_CHECKING, Any

from constructs_lib.bindings import google
from constructs_lib.component import Component
from constructs_lib.download import download
from constructs_lib.firewall import allow_traffic
from constructs_lib.gpu_dashboard import GpuDashboard
from constructs_lib.layout.cluster import Nic
from constructs_lib.layout.machines import DaemonSet, Fabric
from constructs_lib.layout.manifests import KubernetesObject, object_key
from constructs_lib.layout.network import SubnetLayout
from constructs_lib.layout.pool import PoolLayout
from constructs_lib.spec import FirewallSpec
from constructs_lib.subnet import Subnet

if TYPE_CHECKING:
    from constructs_lib.cluster import Cluster


def prepare_for_gpus(cluster: "Cluster", pool: PoolLayout) -> list[tuple[str, str]]:
    """Returns the network and subnet of each extra NIC."""
    if cluster.spec.gpu_dashboard:
        cluster.once("dashboard", lambda: GpuDashboard(cluster))
    for daemonset in pool.daemonsets:
        _install(cluster, daemonset)
    if pool.fabric is None:
        return []
    nics = (GpuNic.of(cluster, nic, pool) for nic in cluster.layout.nics(pool.fabric))
    return [(nic.network_name, nic.subnet.name) for nic in nics]


def _install(cluster: "Cluster", daemonset: DaemonSet) -> None:
    key = object_key("DaemonSet", "kube-system", daemonset.name)
    if key not in cluster.objects:
        metadata = {"name": daemonset.name, "namespace": "kube-system"}
        body = download(cluster, key, daemonset.url, daemonset.sha256)
        cluster.apply(KubernetesObject({"kind": "DaemonSet", "metadata": metadata}, body))


class GpuNic(Component):
    """One extra NIC: its VPC, its subnet, and the two objects through which pods reach it."""

    def __init__(self, cluster: "Cluster", nic: Nic, fabric: Fabric, zone: str) -> None:
        super().__init__(cluster, f"nic {nic.name}", cluster.stems_with(f"nic_{nic.name}"))
        owner, suffix = (cluster, "nic_rdma") if nic.rdma else (self, "")
        self.network = owner.once("vpc", lambda: _vpc(owner, suffix, nic, fabric, zone))
        self.network_name = self.network.name
        layout = SubnetLayout(nic.subnet, cluster.layout.region, nic.cidr, {}, False, False)
        path = f"projects/{self.project.id}/global/networks/{self.network_name}"
        self.subnet = Subnet(self, self.stems, layout, path)
        # An RDMA VPC takes no firewall rules.
        self.firewall = None
        if not nic.rdma:
            ports = ["0-65535"]
            rule = FirewallSpec(
                name=cluster.layout.nic_firewall_name(nic),
                allow={"tcp": ports, "udp": ports, "icmp": []},
                ranges=[nic.cidr],
            )
            self.firewall = allow_traffic(self, "", self.network_name, rule)

        def apply(kind: str, spec: dict[str, Any]) -> Any:
            content = {"apiVersion": "networking.gke.io/v1", "kind": kind, "spec": spec}
            return cluster.apply(KubernetesObject.of(content | {"metadata": {"name": nic.name}}))

        mode = "RDMA" if nic.rdma else "NetDevice"
        parameters = apply(
            "GKENetworkParamSet",
            {"vpc": self.network_name, "vpcSubnet": self.subnet.name, "deviceMode": mode},
        )
        reference = {"group": "networking.gke.io", "kind": "GKENetworkParamSet", "name": nic.name}
        self.after(apply("Network", {"type": "Device", "parametersRef": reference}), parameters)

    @classmethod
    def of(cls, cluster: "Cluster", nic: Nic, pool: PoolLayout) -> "GpuNic":
        fabric, zone = pool.fabric, next(iter(pool.zones), "")
        assert fabric
        return cluster.once(f"nic {nic.name}", lambda: cls(cluster, nic, fabric, zone))


def _vpc(
    owner: Component, suffix: str, nic: Nic, fabric: Fabric, zone: str
) -> "google.compute_network.ComputeNetwork":
    project = owner.project
    profile = f"projects/{project.id}/global/networkProfiles/{zone}-vpc-roce"
    network = owner.declare(
        google.compute_network.ComputeNetwork,
        suffix,
        project=project.id,
        name=nic.network,
        auto_create_subnetworks=False,
        mtu=fabric.mtu,
        network_profile=profile if nic.rdma else None,
    )
    return owner.after(network, project.api("compute"))

from constructs_lib.bindings import google
from constructs_lib.cluster import Cluster
from constructs_lib.network import Network
from constructs_lib.spec import NfsServerSpec
from constructs_lib.vm import Vm, startup_script

# The port mapper and NFS itself, then mountd, statd and lockd as the start-up script fixes them.
_PORTS = ["111", "2049", "20048", "32765", "32803"]


class NfsServer(Vm):
    """Exports `/export` to the platform's clusters and to the VMs of its own subnet."""

    path = "/export"
    nfs_version = "3"

    def __init__(self, network: Network, key: str, spec: NfsServerSpec | None = None) -> None:
        project = network.project
        self.spec = spec = project.spec.nfs_servers[key] = spec or NfsServerSpec()
        super().__init__(network, "nfs", key, spec)
        project.parts[f"nfs_servers.{key}"] = self
        self.disks = [
            self.declare(
                google.compute_disk.ComputeDisk,
                str(number),
                project=project.id,
                name=name,
                zone=self.layout.zone,
                type=spec.disk_type,
                size=spec.disk_size_gb,
                labels=project.labels,
                lifecycle=project.lifecycle(protect=True),
            )
            for number, name in enumerate(self.layout.disk_names)
        ]
        for disk in self.disks:
            self.after(disk, project.api("compute"))
        self.resource = self.declare_instance(self.disks)
        project.later(self._export_to_clients)

    def _export_to_clients(self) -> None:
        parts = [part for _, part in sorted(self.project.parts.items())]
        clusters = [part for part in parts if isinstance(part, Cluster)]
        hosts = [part for part in parts if isinstance(part, Vm) and not isinstance(part, NfsServer)]
        nodes = [cluster.subnet.range() for cluster in clusters]
        host_tags = [host.layout.name for host in hosts]
        if clusters or hosts:
            self.admit(
                "clients",
                self.layout.nfs_firewall_name,
                {"tcp": _PORTS, "udp": _PORTS},
                ranges=nodes + [cluster.pod_range for cluster in clusters],
                source_tags=[cluster.layout.tag for cluster in clusters] + host_tags,
            )
        if hosts:
            name = self.layout.jump_firewall_name
            self.admit("jump", name, {"tcp": ["22"]}, source_tags=host_tags)
        spec = self.spec
        options = ["rw", "sync" if spec.sync else "async"]
        options += ["root_squash" if spec.root_squash else "no_root_squash"]
        options += ["insecure", "fsid=0", "crossmnt", "no_subtree_check"]
        clients = [self.subnet.range(), *(host.subnet.range() for host in hosts), *nodes]
        script = startup_script(
            "nfs-server.sh",
            devices=[f"/dev/disk/by-id/google-{name}" for name in self.layout.disk_names],
            clients=list(dict.fromkeys(clients)),
            options=",".join(options),
            mode=spec.mode,
        )
        self.resource.metadata = self.metadata | {"startup-script": script}

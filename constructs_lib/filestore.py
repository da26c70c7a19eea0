from constructs_lib.bindings import google
from constructs_lib.component import Component, keys_so_far
from constructs_lib.layout.services import FilestoreLayout
from constructs_lib.network import Network
from constructs_lib.spec import FilestoreSpec
from constructs_lib.text import literal


class Filestore(Component):
    """A Filestore instance with one share."""

    def __init__(self, network: Network, key: str, spec: FilestoreSpec | None = None) -> None:
        project = network.project
        given = project.spec.filestore[key] = spec or FilestoreSpec()
        super().__init__(network, f"filestore {key}", keys_so_far(key, given))
        project.parts[f"filestore.{key}"] = self
        spec = literal(given)
        layout, filestore = FilestoreLayout(project.spec, key, spec), google.filestore_instance
        self.path, self.nfs_version = f"/{spec.share}", "3" if spec.protocol == "NFS_V3" else "4.1"
        self.resource = self.declare(
            filestore.FilestoreInstance,
            "",
            project=project.id,
            name=layout.name,
            location=layout.location,
            tier=spec.tier,
            protocol=spec.protocol,
            labels=project.labels,
            deletion_protection_enabled=project.protected,
            file_shares=filestore.FilestoreInstanceFileShares(
                name=spec.share, capacity_gb=layout.size_gb
            ),
            networks=[
                # By its short name: any other form of it replaces the share on the next plan.
                filestore.FilestoreInstanceNetworks(
                    network=network.name, modes=["MODE_IPV4"], reserved_ip_range=layout.range
                )
            ],
            # A restore from the console sets this, which would replace the restored share.
            lifecycle=project.lifecycle(protect=True, ignore=["file_shares[0].source_backup"]),
        )
        self.after(self.resource, project.api("file"))
        network.peers(self.resource, turn=1)

    @property
    def host(self) -> str:
        return f"${{{self.project.addresses[self.resource]}.networks[0].ip_addresses[0]}}"

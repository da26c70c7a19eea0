"""The stack that builds a whole platform spec."""

from difflib import get_close_matches
from typing import Any

from constructs_lib.account import Account
from constructs_lib.bindings import Construct, cdktf
from constructs_lib.cluster import Cluster
from constructs_lib.existing_cluster import ExistingCluster
from constructs_lib.filestore import Filestore
from constructs_lib.fleet import Fleet
from constructs_lib.jump_host import JumpHost
from constructs_lib.layout.network import uses_network
from constructs_lib.layout.paths import from_project_folder
from constructs_lib.network import Network
from constructs_lib.nfs_server import NfsServer
from constructs_lib.postgres import Postgres
from constructs_lib.problems import Problem, Refused
from constructs_lib.project import Project, require_valid
from constructs_lib.spec import PlatformSpec
from gkesmith.stacks.outputs import declare_outputs, with_explicit_nulls


class PlatformStack(cdktf.TerraformStack):
    """Raises `Refused` if a rule finds an error. Pass `checked` if the rules have just run."""

    def __init__(self, scope: Construct, id: str, spec: PlatformSpec, *, checked: bool = False):
        if not checked:
            require_valid(spec)
        super().__init__(scope, id)
        self.project = project = Project(self, spec)
        if not spec.state_bucket:
            cdktf.LocalBackend(self, path=from_project_folder(f"terraform.{id}.tfstate"))
        self.accounts = {key: Account.shared(project, key) for key in spec.accounts}
        self.existing_clusters = {
            key: ExistingCluster(project, key, part) for key, part in spec.existing_clusters.items()
        }
        if uses_network(spec):
            self._fill_network(spec)
        self.fleet = Fleet(project, spec.fleet) if spec.fleet else None
        project.later(lambda: declare_outputs(project, spec.outputs))
        project.last(lambda: self._override(spec.overrides))
        project.checked = True

    def _fill_network(self, spec: PlatformSpec) -> None:
        self.network = network = Network(self.project, spec.network)
        self.clusters = {k: Cluster(network, k, v) for k, v in spec.clusters.items()}
        self.postgres = {k: Postgres(network, k, v) for k, v in spec.postgres.items()}
        self.filestore = {k: Filestore(network, k, v) for k, v in spec.filestore.items()}
        self.nfs_servers = {k: NfsServer(network, k, v) for k, v in spec.nfs_servers.items()}
        self.jump_hosts = {k: JumpHost(network, k, v) for k, v in spec.jump_hosts.items()}

    def _override(self, overrides: dict[str, dict[str, Any]]) -> None:
        resources = self.project.resources
        unknown = [
            Problem(
                "unknown-address",
                ("overrides", address),
                None,
                "The stack has no resource at this address.",
                f"Use {' or '.join(get_close_matches(address, resources, cutoff=0))}.",
            )
            for address in overrides
            if address not in resources
        ]
        if unknown:
            raise Refused(unknown)
        for address, attributes in overrides.items():
            for name, value in attributes.items():
                resources[address].add_override(name, with_explicit_nulls(value))

from constructs_lib.filestore import Filestore
from constructs_lib.network import Network
from constructs_lib.nfs_server import NfsServer
from constructs_lib.spec import JumpHostSpec, MountSpec
from constructs_lib.text import literal
from constructs_lib.vm import Vm, startup_script


class JumpHost(Vm):
    """A VM inside the network, which can mount one of the platform's shares."""

    def __init__(self, network: Network, key: str, spec: JumpHostSpec | None = None) -> None:
        project = network.project
        spec = project.spec.jump_hosts[key] = spec or JumpHostSpec()
        super().__init__(network, "jump", key, spec)
        project.parts[f"jump_hosts.{key}"] = self
        self.resource = self.declare_instance()
        if mount := literal(spec.mount):
            project.later(lambda: self._mount(mount))

    def _mount(self, mount: MountSpec) -> None:
        parts = self.project.parts
        share = parts.get(f"filestore.{mount.share}") or parts[f"nfs_servers.{mount.share}"]
        assert isinstance(share, Filestore | NfsServer)
        script = startup_script(
            "mount-share.sh",
            share=f"{share.host}:{share.path}",
            version=share.nfs_version,
            mount_point=mount.path,
            folders=mount.folders,
        )
        self.resource.metadata = self.metadata | {"startup-script": script}

"""The Kubernetes clusters of one cloud: one for each GKE cluster, and one outside GKE."""

import itertools
from pathlib import Path

from .addons import addons
from .certificates import Certificates
from .client import Client
from .control_plane import ControlPlane
from .gateway import Gateway


class Clusters:
    def __init__(self, env):
        self.env, self.folder = env, Path(env["LOCAL_CLOUD_DIR"])
        self.certificates = Certificates(self.folder)
        self.serial = itertools.count()
        self.gke = {}
        self.outside_gke = self.open()
        Client(self.outside_gke.port, self.certificates).write_kubeconfig(Path(env["KUBECONFIG"]))

    def open(self):
        folder = self.folder / f"cluster-{next(self.serial)}"
        return Gateway(ControlPlane(folder, self.certificates, self.env))

    def endpoint(self, path):
        if path not in self.gke:
            self.gke[path] = self.open()
        return f"127.0.0.1:{self.gke[path].port}"

    def follow(self, objects):
        """Stop the clusters that were deleted, and give the others their add-ons."""
        for path, gateway in list(self.gke.items()):
            if path in objects:
                gateway.control_plane.addons = list(addons(path, objects))
                gateway.control_plane.install_addons()
            else:
                self.gke.pop(path).close()

    def close(self):
        for gateway in (self.outside_gke, *self.gke.values()):
            gateway.close()

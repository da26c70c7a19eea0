"""The real etcd, API server and controllers of one cluster, started on first use."""

import socket
import subprocess
import threading
import time
from contextlib import ExitStack, suppress
from http.client import HTTPException

from ..environment import PROGRAMS, TOKEN
from . import actors
from .client import Client, KubernetesError

CONTROLLERS = (
    "namespace,serviceaccount,serviceaccount-token,garbagecollector,"
    "job,deployment,replicaset,daemonset,statefulset"
)
COLLECTIONS = {
    "Namespace": "/api/v1/namespaces",
    "CustomResourceDefinition": "/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
}
NOT_NOW = (OSError, HTTPException, KubernetesError)
START_SECONDS = 120


def free_ports(count):
    with ExitStack() as stack:
        servers = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [server.getsockname()[1] for server in servers]


class ControlPlane:
    def __init__(self, folder, certificates, env):
        self.folder, self.certificates, self.env = folder, certificates, env
        self.addons, self.installed = [], []
        self.client = None
        self.processes = []
        self.starting, self.installing, self.spawning = (threading.Lock() for _ in range(3))
        self.stopped = threading.Event()

    def start(self):
        """A client of the running server."""
        with self.starting:
            if not self.client:
                self.client = self.launch()
                threading.Thread(target=self.act, daemon=True).start()
            self.install_addons()
        return self.client

    def launch(self):
        self.folder.mkdir()
        port, *etcd_ports = free_ports(3)
        etcd, peer = (f"http://127.0.0.1:{each}" for each in etcd_ports)
        ca, key = self.certificates.ca, self.certificates.key
        client = Client(port, self.certificates)
        client.write_kubeconfig(self.folder / "kubeconfig")
        (self.folder / "tokens.csv").write_text(f"{TOKEN},admin,admin,system:masters\n")
        self.spawn(
            "etcd",
            f"--listen-client-urls={etcd}",
            f"--advertise-client-urls={etcd}",
            f"--listen-peer-urls={peer}",
            "--unsafe-no-fsync",
            "--heartbeat-interval=10",
            "--election-timeout=100",
        )
        self.wait_until(
            lambda: socket.create_connection(("127.0.0.1", etcd_ports[0])).close() is None
        )
        self.spawn(
            "kube-apiserver",
            f"--etcd-servers={etcd}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            f"--secure-port={port}",
            f"--tls-cert-file={ca}",
            f"--tls-private-key-file={key}",
            "--token-auth-file=tokens.csv",
            "--authorization-mode=RBAC",
            "--service-account-issuer=https://kubernetes.default.svc",
            f"--service-account-key-file={key}",
            f"--service-account-signing-key-file={key}",
            "--service-cluster-ip-range=10.0.0.0/24",
            "--allow-privileged",
            "--endpoint-reconciler-type=none",
            "--enable-priority-and-fairness=false",
            "--watch-cache=false",
        )
        self.wait_until(lambda: client.get("/readyz") and client.get("/api/v1/namespaces/default"))
        self.spawn(
            "kube-controller-manager",
            "--kubeconfig=kubeconfig",
            f"--controllers={CONTROLLERS}",
            f"--service-account-private-key-file={key}",
            f"--root-ca-file={ca}",
            "--leader-elect=false",
            "--secure-port=0",
        )
        return client

    def spawn(self, program, *options):
        with self.spawning, (self.folder / "log").open("a") as log:
            if self.stopped.is_set():
                raise ConnectionError("The cluster was deleted.")
            command = [PROGRAMS / program, *options]
            self.processes.append(
                subprocess.Popen(command, cwd=self.folder, env=self.env, stdout=log, stderr=log)
            )

    def wait_until(self, condition):
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline and all(each.poll() is None for each in self.processes):
            with suppress(*NOT_NOW):
                if condition():
                    return
            time.sleep(0.1)
        if self.stopped.is_set():
            raise ConnectionError("The cluster was deleted.")
        raise RuntimeError(f"Kubernetes is not ready:\n{(self.folder / 'log').read_text()[-3000:]}")

    def install_addons(self):
        with self.installing:
            for addon in self.addons if self.client else []:
                if addon not in self.installed:
                    self.install(addon)
                    self.installed.append(addon)

    def install(self, addon):
        collection, spec = COLLECTIONS[addon["kind"]], addon.get("spec")
        if not self.client.get(f"{collection}/{addon['metadata']['name']}"):
            self.client.request("POST", collection, addon)
        if spec:
            served = (
                f"/apis/{spec['group']}/{spec['versions'][0]['name']}/{spec['names']['plural']}"
            )
            self.wait_until(lambda: self.client.get(served))

    def act(self):
        while not self.stopped.wait(0.5):
            with suppress(*NOT_NOW):
                actors.run_pods(self.client)
                actors.sync_repositories(self.client)

    def stop(self):
        with self.spawning:
            self.stopped.set()
        for process in self.processes:
            process.kill()
            process.wait()

"""Just enough of a Kubernetes client."""

import json
from contextlib import closing
from http.client import HTTPSConnection

from ..environment import TOKEN


class KubernetesError(Exception):
    pass


class Client:
    def __init__(self, port, certificates):
        self.port, self.certificates = port, certificates

    def request(self, method, path, body=None):
        """The server's answer, or None for an object that does not exist."""
        kind = "merge-patch+json" if method == "PATCH" else "json"
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": f"application/{kind}"}
        context = self.certificates.client_context
        with closing(HTTPSConnection("127.0.0.1", self.port, context=context, timeout=60)) as link:
            link.request(method, path, body and json.dumps(body), headers)
            response = link.getresponse()
            text = response.read().decode()
        if response.status == 404:
            return None
        if response.status >= 400:
            raise KubernetesError(f"{method} {path}: {response.status} {text}")
        return json.loads(text) if text.startswith("{") else text

    def get(self, path):
        return self.request("GET", path)

    def items(self, path):
        return (self.get(path) or {"items": []})["items"]

    def write_kubeconfig(self, path):
        cluster = {
            "server": f"https://127.0.0.1:{self.port}",
            "certificate-authority-data": self.certificates.encoded_ca,
        }
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "local",
            "clusters": [{"name": "local", "cluster": cluster}],
            "users": [{"name": "local", "user": {"token": TOKEN}}],
            "contexts": [{"name": "local", "context": {"cluster": "local", "user": "local"}}],
        }
        path.write_text(json.dumps(config))

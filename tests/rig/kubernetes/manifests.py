"""Kubernetes objects of our own making. The CRDs take any content."""

SYNC_NAMESPACE = "config-management-system"


def namespace(name):
    return {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}


def workload(kind, namespace, name):
    pod = {
        "metadata": {"labels": {"app": name}},
        "spec": {"containers": [{"name": name, "image": "stand-in"}]},
    }
    return {
        "apiVersion": "apps/v1",
        "kind": kind,
        "metadata": {"name": name, "namespace": namespace},
        "spec": {"selector": {"matchLabels": {"app": name}}, "template": pod},
    }


def crd(api_version, kind, scope="Namespaced"):
    group, version = api_version.split("/")
    plural = kind.lower() + ("es" if kind.endswith("s") else "s")
    served = {
        "name": version,
        "served": True,
        "storage": True,
        "subresources": {"status": {}},
        "schema": {
            "openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
        },
    }
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {
            "group": group,
            "scope": scope,
            "names": {"kind": kind, "plural": plural},
            "versions": [served],
        },
    }


ROOT_SYNC = crd("configsync.gke.io/v1beta1", "RootSync")

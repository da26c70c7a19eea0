"""Kubernetes objects that kubectl applies."""

import json
from dataclasses import replace

from constructs_lib.component import Component
from constructs_lib.download import download
from constructs_lib.kubernetes_cluster import FOUNDATION_KINDS, KubernetesCluster
from constructs_lib.layout.manifests import objects_of
from constructs_lib.providers import KubectlFileDocuments, KubectlManifest
from constructs_lib.rollout import wait_for_each, wait_for_object
from constructs_lib.spec import ManifestSpec
from constructs_lib.text import literal

_OBJECT_KEY = (
    'join("/", compact([yamldecode(body).kind, try(yamldecode(body).metadata.namespace, ""), '
    "yamldecode(body).metadata.name]))"
)


class Manifests(Component):
    """Every object of a file, a URL or a list. Each keeps its address wherever it is listed."""

    def __init__(self, cluster: KubernetesCluster, key: str, spec: ManifestSpec) -> None:
        super().__init__(cluster, f"manifests {key}", cluster.stems_with(f"download_{key}"))
        cluster.workloads.manifests[key] = spec
        if spec.url:
            self.resources = apply_download(self, cluster, literal(spec))
        else:
            self.resources = [
                cluster.apply(
                    replace(found, body=literal(found.body)),
                    wait_for=wait_for_object(found.content) if spec.wait else None,
                )
                for found in objects_of(spec)
            ]


def apply_download(
    owner: Component, cluster: KubernetesCluster, spec: ManifestSpec
) -> list[KubectlManifest]:
    """Split a download at plan time: first its namespaces and CRDs, then the other objects."""
    text = download(owner, "", spec.url or "", spec.sha256 or "")
    documents = owner.declare(KubectlFileDocuments, "", provider=cluster.kubectl, content=text)
    bodies = f"values({owner.project.addresses[documents]}.manifests)"
    is_foundation = f"contains({json.dumps(FOUNDATION_KINDS)}, yamldecode(body).kind)"
    first, rest = (
        owner.declare(
            KubectlManifest,
            suffix,
            provider=cluster.kubectl,
            for_each=f"${{{{for body in {bodies} : {_OBJECT_KEY} => body if {condition}}}}}",
            yaml_body="${each.value}",
            server_side_apply=suffix == "foundations",
            wait_for=wait_for_each() if spec.wait and suffix == "objects" else None,
        )
        for suffix, condition in (("foundations", is_foundation), ("objects", f"!{is_foundation}"))
    )
    cluster.downloaded_foundations.append(first)
    cluster.holds(rest)
    owner.project.later(lambda: owner.after(first, cluster.ready))
    owner.project.later(lambda: owner.after(rest, cluster.declared_foundations))
    return [first, rest]

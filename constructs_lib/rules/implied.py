"""The Kubernetes objects that a cluster gets without a manifest."""

from collections.abc import Iterator

from constructs_lib.layout.fleet import ingress_object_names
from constructs_lib.layout.workloads import (
    CONFIG_SYNC_NAMESPACE,
    GIT_SECRET_KEYS,
    admin_token_names,
    build_info_of,
    job_identity,
    job_secret_name,
)
from constructs_lib.rules.paths import ROOT, At
from constructs_lib.rules.site import Site
from constructs_lib.spec import Ref, WorkloadsSpec


def implied_objects(site: Site, at: At) -> Iterator[tuple[At, str, str, str]]:
    """As cause, kind, namespace and name. No Namespace, as a declared one replaces it."""
    spec: WorkloadsSpec = at.value_in(site.platform)
    if at[0] == "clusters":
        cluster = site.clusters[str(at[1])]
        for daemonset in cluster.daemonsets:
            yield at / "pools", "DaemonSet", "kube-system", daemonset.name
        for nic in cluster.gpu_nics:
            yield at / "pools", "Network", "", nic.name
            yield at / "pools", "GKENetworkParamSet", "", nic.name
        if cluster.spec.kubeconfig.admin_token:
            for kind, name in admin_token_names(site.platform).items():
                space = "" if kind == "ClusterRoleBinding" else "kube-system"
                yield at / "kubeconfig" / "admin_token", kind, space, name
    if (fleet := site.platform.fleet) and fleet.config_cluster == at[1]:
        for key, ingress in fleet.ingresses.items():
            for kind, name in ingress_object_names(key, ingress).items():
                yield ROOT / "fleet" / "ingresses" / key, kind, ingress.namespace, name
    if sync := spec.config_sync:
        yield at / "config_sync", "RootSync", CONFIG_SYNC_NAMESPACE, "root-sync"
        if sync.release:
            yield at / "config_sync", "ConfigMap", CONFIG_SYNC_NAMESPACE, "reconciler-manager"
        if sync.auth in GIT_SECRET_KEYS and not sync.existing_secret:
            yield at / "config_sync", "Secret", CONFIG_SYNC_NAMESPACE, sync.secret_name
    if info := build_info_of(spec):
        yield at / "build_info", "ConfigMap", info.namespace, info.name
    for key, identity in spec.identities.items():
        yield at / "identities" / key, "ServiceAccount", identity.namespace, identity.name or key
    for key, job in spec.jobs.items():
        account = job_identity(key, job).name or key
        yield at / "jobs" / key / "service_account", "ServiceAccount", job.namespace, account
        if any(isinstance(value, Ref) for value in job.env.values()):
            yield at / "jobs" / key / "env", "Secret", job.namespace, job_secret_name(key)

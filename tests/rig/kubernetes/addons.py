"""What GKE and the fleet install in a cluster, given the objects in the cloud."""

from ..google.calls import last, segment
from ..google.documents import dig
from ..google.references import resolve
from .manifests import ROOT_SYNC, SYNC_NAMESPACE, crd, namespace


def addons(cluster, objects):
    if dig(objects[cluster], "networkConfig.enableMultiNetworking"):
        yield crd("networking.gke.io/v1", "Network", "Cluster")
        yield crd("networking.gke.io/v1", "GKENetworkParamSet", "Cluster")
    for path, membership in objects.items():
        if segment(path, "memberships"):
            link = resolve(dig(membership, "endpoint.gkeCluster.resourceLink")) or ""
            if link.replace("/zones/", "/locations/") == cluster:
                yield from fleet_addons(path, objects)


def fleet_addons(membership, objects):
    prefix = f"projects/{segment(membership, 'projects')}/locations/global/features/"
    features = {last(path): each for path, each in objects.items() if path.startswith(prefix)}
    if "multiclusterservicediscovery" in features:
        yield crd("net.gke.io/v1", "ServiceExport")
    if (
        resolve(dig(features, "multiclusteringress.spec.multiclusteringress.configMembership"))
        == membership
    ):
        yield crd("networking.gke.io/v1beta1", "MultiClusterService")
        yield crd("networking.gke.io/v1beta1", "MultiClusterIngress")
        yield crd("networking.gke.io/v1beta1", "FrontendConfig")
    spec = dig(features, "configmanagement.membershipSpecs", {}).get(membership)
    if dig(spec, "configmanagement.configSync"):
        yield from (namespace(SYNC_NAMESPACE), ROOT_SYNC)

"""Takes one input from an empty cloud to an empty cloud, and records what tests ask about."""

from dataclasses import dataclass

import pytest

from tests.rig import TerraformError, local_cloud

from .deployments import GIT_LOGIN, configuration

COLLECTIONS = {
    "ConfigMap": "/api/v1/configmaps",
    "Secret": "/api/v1/secrets",
    "ServiceAccount": "/api/v1/serviceaccounts",
    "DaemonSet": "/apis/apps/v1/daemonsets",
    "Job": "/apis/batch/v1/jobs",
    "Network": "/apis/networking.gke.io/v1/networks",
    "GKENetworkParamSet": "/apis/networking.gke.io/v1/gkenetworkparamsets",
    "MultiClusterService": "/apis/networking.gke.io/v1beta1/multiclusterservices",
    "MultiClusterIngress": "/apis/networking.gke.io/v1beta1/multiclusteringresses",
}


@dataclass
class LifeCycle:
    configuration: dict
    calls: list
    state: dict
    outputs: dict
    google: dict
    """The cloud's objects by path, once deployed."""
    kubernetes: dict
    """`KIND/NAMESPACE/NAME` to the object, from the API servers that the stack uses."""
    second_plan: dict
    refusal: str | None = None
    written_while_refused: list | None = None
    destroy_log: str = ""
    left: list | None = None

    def all(self, type):
        return [values for address, values in self.state.items() if address.startswith(f"{type}.")]

    def one(self, type, **wanted):
        (found,) = (values for values in self.all(type) if wanted.items() <= values.items())
        return found


def read_back(cloud, deployment, state):
    found = {}
    in_use = [address.partition(".")[2] for address in state if address.startswith("kube")]
    for key in deployment.platform.clusters | deployment.platform.existing_clusters:
        if any(name.startswith(f"{key}_") for name in in_use):
            own = state.get(f"google_container_cluster.{key}")
            client = cloud.kubernetes(
                own["name"] if own else deployment.platform.existing_clusters[key].id
            )
            for kind, collection in COLLECTIONS.items():
                for item in client.items(collection):
                    place = [kind, item["metadata"].get("namespace"), item["metadata"]["name"]]
                    found["/".join(filter(None, place))] = item
    return found


def run_life_cycle(given, folder):
    stack, deployment = given.synthesize(folder), given.load()
    with local_cloud(given.existing) as cloud:
        cloud.env.update(GIT_LOGIN)
        terraform = cloud.terraform(stack)
        terraform.apply()
        cloud.grow_database_disks()
        state = terraform.state()
        life = LifeCycle(
            configuration=configuration(stack),
            calls=cloud.calls,
            state=state,
            outputs=terraform.outputs(),
            google=cloud.objects,
            kubernetes=read_back(cloud, deployment, state),
            second_plan=terraform.changes(),
        )
        if deployment.platform.clusters:
            before = len(cloud.calls)
            with pytest.raises(TerraformError) as refusal:
                terraform.destroy("-refresh=false")
            life.refusal = str(refusal.value)
            life.written_while_refused = [call for call in cloud.calls[before:] if call.writes]
            given.synthesize(folder, given.unprotected)
            terraform.apply()
        life.destroy_log = terraform.destroy("-refresh=false")  # the apply has just refreshed
        life.left = [*cloud.created(), *terraform.state()]
    return life

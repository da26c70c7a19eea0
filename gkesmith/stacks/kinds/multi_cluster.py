"""The `multi-cluster` kind: GoogleCloudPlatform/terraform-ecommerce-microservices-on-gke."""

from typing import Annotated, Any

from pydantic import Field

from constructs_lib.spec.base import LOWER, Text, Words
from constructs_lib.spec.fleet import Feature
from gkesmith.stacks.kinds.base import Given, Kind, Translation, ref

# The deployer's image has these cluster names and regions built in.
_REGIONS = {"usa": "us-west1", "europe": "europe-west1", "config": "us-west1"}
_IMAGE = "us-docker.pkg.dev/google-samples/containers/gke/kubernetes-manifests-deployer:v0.0.0.3"
_NODE_ROLES = [
    "roles/compute.networkViewer",
    "roles/logging.logWriter",
    "roles/monitoring.metricWriter",
    "roles/monitoring.viewer",
    "roles/stackdriver.resourceMetadata.writer",
]
_TOUR = (
    "https://console.cloud.google.com/products/solutions/deployments"
    "?walkthrough_id=solutions-in-console--ecommerce-gke--ecommerce-gke_tour"
)


class MultiCluster(Kind):
    """Three Autopilot clusters in a fleet, and a Job that deploys a shop to them."""

    project_id: str
    resource_name_suffix: Text = "-1"
    labels: dict[str, Text] = Field(default={})

    network_name: str = "default"
    usa_subnet_name: str = "default"
    europe_subnet_name: str = "default"
    private_nodes: bool = False
    authorized_networks: Words | None = None
    ssl_certificates: Words = Field(default=[])
    existing_fleet_features: list[Annotated[Feature, LOWER]] = Field(default=[])
    deployer_namespace: str = "k8s-manifests-deployer"
    deployer_roles: Words = Field(default=["roles/container.developer"])

    def describe(self, var: Given, translation: Translation) -> dict[str, Any]:
        def suffixed(stem: str) -> Given:
            return var["resource_name_suffix"].becomes(stem + self.resource_name_suffix)

        authorized = var["authorized_networks"]
        clusters: dict[str, Any] = {
            key: {
                "name": suffixed(f"my-cluster-{key}"),
                "location": region,
                "autopilot": True,
                "private_nodes": var["private_nodes"],
                "authorized_networks": "anywhere" if authorized.value is None else authorized,
                "subnet": region,
                "node_account": "nodes",
                "membership_name": suffixed(f"my-fleet-membership-{key}"),
            }
            for key, region in _REGIONS.items()
        }
        clusters["config"]["jobs"] = {"kubernetes-manifests-deployer": _deployer(var)}
        subnets = {
            _REGIONS[key]: {
                "name": var[f"{key}_subnet_name"],
                "existing": True,
                "region": _REGIONS[key],
            }
            for key in ("usa", "europe")
        }
        frontend = {
            "namespace": "frontend",
            "selector": {"app": "frontend"},
            "clusters": ["usa", "europe"],
            "certificates": var["ssl_certificates"],
            "address_name": suffixed("multi-cluster-ingress-ip-address"),
        }
        return {
            "project": var["project_id"],
            "region": _REGIONS["config"],
            "name": suffixed("ecommerce"),
            "labels": var["labels"],
            "accounts": {
                "nodes": {
                    "name": suffixed("my-service-account"),
                    "display_name": "My Service Account",
                    "roles": _NODE_ROLES,
                },
                "deployer": {
                    "name": suffixed("k8s-manifests-deployer"),
                    "display_name": "Kubernetes Manifests Deployer",
                    "roles": var["deployer_roles"],
                },
            },
            "network": {"name": var["network_name"], "existing": True, "subnets": subnets},
            "clusters": clusters,
            "fleet": {
                "multi_cluster_services": True,
                "config_cluster": "config",
                "ingresses": {"frontend": frontend},
                "existing_features": var["existing_fleet_features"],
            },
            "outputs": {
                "deployment_ip_address": ref("ingresses.frontend.address"),
                "neos_toc_url": _TOUR,
            },
        }


def _deployer(var: Given) -> dict[str, Any]:
    return {
        "image": _IMAGE,
        "env": {
            "PROJECT_ID": var["project_id"],
            "RESOURCE_NAME_SUFFIX": var["resource_name_suffix"],
        },
        "requests": {"cpu": "100m", "memory": "64Mi"},
        "limits": {"cpu": "250m", "memory": "128Mi"},
        "namespace": var["deployer_namespace"],
        "account": "deployer",
        "service_account": "k8s-manifests-deployer-service-account",
    }

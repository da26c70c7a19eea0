from typing import Annotated, Literal

from pydantic import Field

from constructs_lib.spec.base import LOWER, Key, Keys, Positive, Spec, Text, Words

Feature = Literal[
    "multiclusteringress", "multiclusterservicediscovery", "configmanagement", "policycontroller"
]


class IngressSpec(Spec):
    """One global address in front of the same pods in several clusters."""

    namespace: str = Field(default="default", description="Where the pods run.")
    selector: dict[str, Text] = Field(min_length=1, description="The pods' labels.")
    port: Positive = Field(default=80, description="The service's port.")
    target_port: Positive = Field(default=8080, description="The pods' port.")
    clusters: Keys = Field(default=[], description="The serving clusters. Default: all members.")
    certificates: Words = Field(
        default=[],
        description="Names of existing SSL certificates. With any, HTTP redirects to HTTPS.",
    )
    address_name: str | None = Field(default=None, description="Default: `NAME-KEY-ingress`.")


class FleetSpec(Spec):
    """The project's fleet. A cluster that gets Config Sync from it joins by itself."""

    clusters: Keys = Field(
        default=[], description="The members. Default: every GKE cluster of the platform."
    )
    multi_cluster_services: bool = Field(
        default=False, description="Let members export Services to each other."
    )
    config_cluster: Key | None = Field(
        default=None, description="The member that holds the ingress objects."
    )
    ingresses: dict[Key, IngressSpec] = Field(default={}, description="Multi-cluster ingresses.")
    existing_features: list[Annotated[Feature, LOWER]] = Field(
        default=[], description="Features that another stack manages; a project has one of each."
    )

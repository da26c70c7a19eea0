"""The local cloud. See docs/local-cloud.md."""

from .cloud import LocalCloud, local_cloud
from .environment import offline_environment
from .terraform import Terraform, TerraformError
from .waiting import eventually

__all__ = [
    "LocalCloud",
    "Terraform",
    "TerraformError",
    "eventually",
    "local_cloud",
    "offline_environment",
]

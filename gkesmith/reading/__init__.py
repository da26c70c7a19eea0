"""From deployment files to checked platform specs, without CDKTF or Node."""

from gkesmith.reading.deployment import Deployment
from gkesmith.reading.loading import add_arguments, load

__all__ = ["Deployment", "add_arguments", "load"]

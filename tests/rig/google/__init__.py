"""A strict stand-in for Google's REST APIs. Importing a service registers its handlers."""

from . import (  # noqa: F401
    compute,
    container,
    container_updates,
    dashboards,
    filestore,
    fleet,
    iam,
    peering,
    projects,
    sql,
    vms,
)

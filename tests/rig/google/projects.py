"""Projects, and which APIs they have switched on."""

from .assumed import ALWAYS_ENABLED
from .calls import Refusal, finished, handles, last, segment

BRINGS_ALONG = {"container.googleapis.com": "compute.googleapis.com"}


def enable(state, project, service):
    path = f"projects/{project}/services/{service}"
    state.objects[path] = {"name": path, "config": {"name": service}, "state": "ENABLED"}
    if service in BRINGS_ALONG:
        enable(state, project, BRINGS_ALONG[service])


def require_enabled(state, api, call):
    # Service Networking names the project only through the network.
    network = (
        call.query.get("network") or call.body.get("network") or call.body.get("consumerNetwork")
    )
    project = call.project or state.project_id(segment(network or "", "projects"))
    is_public = call.method.startswith("compute.images.") or call.method.endswith("operations.get")
    if api in ALWAYS_ENABLED or is_public or project == "-":
        return
    if f"projects/{project}/services/{api}.googleapis.com" not in state.objects:
        message = (
            f"{api}.googleapis.com has not been used in project {project} before or it is disabled."
        )
        raise Refusal(message, 403, "accessNotConfigured")


@handles("serviceusage.services", "enable batchEnable")
def enable_services(state, call):
    for service in call.body.get("serviceIds") or [last(call.path)]:
        enable(state, call.project, service)
    return finished()


@handles("serviceusage.services", "disable")
def disable_service(state, call):
    state.remove(call.path)
    return finished()


@handles("serviceusage.services", "list")
def list_services(state, call):
    return {"services": list(state.children(call.path).values())}


@handles("cloudresourcemanager.projects", "get")
def get_project(state, call):
    return {
        "projectId": call.project,
        "name": call.project,
        "projectNumber": state.project_number(call.project),
        "lifecycleState": "ACTIVE",
    }


@handles("cloudbilling.projects", "getBillingInfo")
def get_billing(state, call):
    return {"projectId": call.project, "billingEnabled": True}

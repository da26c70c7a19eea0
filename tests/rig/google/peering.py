"""Service Networking: the peering through which a network reaches managed services."""

from .calls import Refusal, finished, handles, last, parent, segment
from .references import PEERING

CONNECTIONS = "servicenetworking.services.connections"


def locate(state, call, network):
    """Point the call at the peering, which is kept under its network and goes with it."""
    project = state.project_id(segment(network, "projects"))
    path = f"projects/{project}/global/networks/{last(network)}"
    call.path = f"{path}/{PEERING}"
    return path


@handles(CONNECTIONS, "create patch")
def connect(state, call):
    network = locate(state, call, call.body["network"])
    state.get(network)
    ranges = call.body["reservedPeeringRanges"]
    for name in ranges:
        if state.get(f"{parent(network)}/addresses/{name}").get("purpose") != "VPC_PEERING":
            raise Refusal(f"The address '{name}' is not allocated for VPC_PEERING.")
    current = state.find(call.path)
    if call.verb == "create" and current and current["reservedPeeringRanges"] != ranges:
        # The provider looks for this text in the operation, not in the response.
        error = {"code": 9, "message": "Cannot modify allocated ranges in CreateConnection."}
        return {"name": "operations/failed", "done": True, "error": error}
    state.objects[call.path] = {**call.body, "peering": last(PEERING)}
    return finished()


@handles(CONNECTIONS, "list")
def list_connections(state, call):
    locate(state, call, call.query["network"])
    found = state.find(call.path)
    return {"connections": [{**found, "network": call.query["network"]}] if found else []}


@handles(CONNECTIONS, "deleteConnection")
def disconnect(state, call):
    locate(state, call, call.body["consumerNetwork"])
    state.remove(call.path)
    return finished()

"""Waiting for a workload, by what its status says.

The provider's own `wait_for_rollout` waits for a change of status, so it hangs for ten minutes and
then fails if the workload is up already.
"""

import json
from typing import Any

# Patterns for the status as Go prints it: `key:value` pairs, sorted by key.
_ROLLED_OUT = {
    "Deployment": "reason:NewReplicaSetAvailable status:True",
    # `numberUnavailable` would stand between these two.
    "DaemonSet": "numberReady:[0-9]+ observedGeneration:",
    "StatefulSet": "availableReplicas:REPLICAS .*observedGeneration:",
}


def _wait(field: str, pattern: str) -> dict[str, Any]:
    return {"field": [{"key": field, "value": pattern, "value_type": "regex"}]}


def wait_for_object(content: Any) -> dict[str, Any] | None:
    if pattern := _ROLLED_OUT.get(content["kind"]):
        replicas = (content.get("spec") or {}).get("replicas", 1)
        return _wait("status", pattern.replace("REPLICAS", str(replicas)))
    return None


def wait_for_each() -> dict[str, Any]:
    """For the body in `each.value`. An object of any other kind passes at once."""
    content = "yamldecode(each.value)"
    pattern = f'lookup({json.dumps(_ROLLED_OUT)}, {content}.kind, ".")'
    return _wait(
        f'${{{pattern} == "." ? "kind" : "status"}}',
        f'${{replace({pattern}, "REPLICAS", try({content}.spec.replicas, 1))}}',
    )

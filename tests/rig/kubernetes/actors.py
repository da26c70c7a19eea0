"""Plays the kubelets and Config Sync: nothing runs, but statuses move as if it did."""

import hashlib
import json

SECRET_KEYS = {
    "token": {"username", "token"},
    "ssh": {"ssh"},
    "cookiefile": {"cookie_file"},
    "githubapp": {"github-app-private-key", "github-app-installation-id"},
}
GITHUB_APP_IDS = {"github-app-application-id", "github-app-client-id"}
SYNC_API = "/apis/configsync.gke.io/v1beta1"


def set_status(client, api, plural, owner, status):
    path = "{api}/namespaces/{namespace}/{plural}/{name}/status"
    client.request(
        "PATCH", path.format(api=api, plural=plural, **owner["metadata"]), {"status": status}
    )


def pod_status(pod):
    spec = pod["spec"]
    if spec["restartPolicy"] == "Always":
        return {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}
    commands = [container.get("command", [""])[0] for container in spec["containers"]]
    return {"phase": "Failed" if {"false", "/bin/false"} & set(commands) else "Succeeded"}


def run_pods(client):
    for pod in client.items("/api/v1/pods?fieldSelector=status.phase=Pending"):
        set_status(client, "/api/v1", "pods", pod, pod_status(pod))


def why_stalled(client, sync):
    git = sync["spec"].get("git", {})
    auth, name = git.get("auth"), git.get("secretRef", {}).get("name")
    if auth not in SECRET_KEYS:
        return f"secretRef is not allowed with auth {auth}" if name else None
    secret = name and client.get(
        f"/api/v1/namespaces/{sync['metadata']['namespace']}/secrets/{name}"
    )
    if not secret:
        return f"Secret {name} not found"
    keys = set(secret.get("data", {}))
    if missing := SECRET_KEYS[auth] - keys:
        return f"Secret {name} lacks {sorted(missing)}"
    if auth == "githubapp" and len(GITHUB_APP_IDS & keys) != 1:
        return f"Secret {name} needs exactly one of {sorted(GITHUB_APP_IDS)}"
    return None


def sync_status(client, sync):
    status = {"observedGeneration": sync["metadata"]["generation"]}
    if problem := why_stalled(client, sync):
        stalled = {"type": "Stalled", "status": "True", "reason": "Secret", "message": problem}
        return {**status, "conditions": [stalled]}
    commit = hashlib.sha1(json.dumps(sync["spec"]).encode()).hexdigest()
    syncing = {"type": "Syncing", "status": "False", "reason": "Sync", "message": "Sync Completed"}
    conditions = [{"type": "Stalled", "status": "False"}, {**syncing, "commit": commit}]
    return {**status, "lastSyncedCommit": commit, "conditions": conditions}


def sync_repositories(client):
    for sync in client.items(f"{SYNC_API}/rootsyncs"):
        status = sync_status(client, sync)
        if not status.items() <= sync.get("status", {}).items():
            set_status(client, SYNC_API, "rootsyncs", sync, status)

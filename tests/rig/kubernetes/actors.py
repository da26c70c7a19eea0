"""Plays the kubelets and Config Sync: nothing runs, but statuses move as if it did."""

import hashlib
import json
import posixpath

SECRET_KEYS = {
    "token": {"username", "token"},
    "ssh": {"ssh"},
    "cookiefile": {"cookie_file"},
    "githubapp": {"github-app-private-key", "github-app-installation-id"},
}
GITHUB_APP_IDS = {"github-app-application-id", "github-app-client-id"}
SYNC_API = "/apis/configsync.gke.io/v1beta1"


def pod_status(pod):
    spec = pod["spec"]
    if spec["restartPolicy"] == "Always":
        return {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}
    commands = [container.get("command", [""])[0] for container in spec["containers"]]
    return {"phase": "Failed" if {"false", "/bin/false"} & set(commands) else "Succeeded"}


def run_pods(client):
    for pod in client.items("/api/v1/pods?fieldSelector=status.phase=Pending"):
        path = "/api/v1/namespaces/{namespace}/pods/{name}/status".format(**pod["metadata"])
        client.request("PATCH", path, {"status": pod_status(pod)})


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


def git_status(git):
    """The source as the reconciler reports it, with its defaults."""
    return {
        "repo": git.get("repo", ""),
        "branch": git.get("branch") or "master",
        "revision": git.get("revision") or "HEAD",
        "dir": posixpath.normpath(git.get("dir", "").removeprefix("/")),
    }


def next_status(client, sync):
    """One step of fetching, applying and finishing. What a step does not reach stays stale."""
    old = sync.get("status", {})
    conditions = {each["type"]: each for each in old.get("conditions", [])}
    source = git_status(sync["spec"].get("git", {}))
    commit = hashlib.sha1(json.dumps(source).encode()).hexdigest()
    stage = {"gitStatus": source, "commit": commit, "errorSummary": {}}
    status = {"observedGeneration": sync["metadata"]["generation"]}

    def report(kind, state, **details):
        conditions[kind] = {"type": kind, "status": state, **details}

    if problem := why_stalled(client, sync):
        report("Stalled", "True", reason="Secret", message=problem)
    else:
        if "Stalled" in conditions:
            report("Stalled", "False")
        if old.get("source") != stage:
            status["source"] = stage
            report("Syncing", "True", reason="Source", message="Source", commit=commit)
        elif old.get("sync") != stage:
            status["sync"] = stage
            report("Syncing", "True", reason="Sync", message="Syncing", commit=commit)
        else:
            status["lastSyncedCommit"] = commit
            report("Syncing", "False", reason="Sync", message="Sync Completed", commit=commit)
    return {**old, **status, "conditions": list(conditions.values())}


def sync_repositories(client):
    for sync in client.items(f"{SYNC_API}/rootsyncs"):
        if (status := next_status(client, sync)) != sync.get("status"):
            path = "{api}/namespaces/{namespace}/rootsyncs/{name}/status"
            client.request(
                "PUT", path.format(api=SYNC_API, **sync["metadata"]), {**sync, "status": status}
            )

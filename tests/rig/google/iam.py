"""Service accounts, and the IAM policies of accounts and projects."""

import re

from .calls import Refusal, handles, last
from .documents import fill
from .references import account_path

ACCOUNTS = "iam.projects.serviceAccounts"


def complete(state, path):
    unique_id = str(10**20 + next(state.serial))
    return fill(state.get(path), {"name": path, "email": last(path), "uniqueId": unique_id})


def owner(state, call):
    """The project or account that the call is about. The project of an account may be `-`."""
    if call.method.startswith(ACCOUNTS):
        call.path = account_path(last(call.path)) or call.path
        state.get(call.path)
    return call.path


@handles(ACCOUNTS, "create")
def create_account(state, call):
    email = f"{call.body['accountId']}@{call.project}.iam.gserviceaccount.com"
    state.create(call, email, {**call.body.get("serviceAccount", {}), "projectId": call.project})
    return complete(state, call.path)


@handles(ACCOUNTS, "get")
def get_account(state, call):
    return state.get(owner(state, call))


@handles(ACCOUNTS, "patch")
def patch_account(state, call):
    account = get_account(state, call)
    for field in call.body["updateMask"].replace("display_name", "displayName").split(","):
        account[field] = call.body["serviceAccount"].get(field, "")
    return account


@handles(ACCOUNTS, "enable disable")
def switch_account(state, call):
    get_account(state, call)["disabled"] = call.verb == "disable"
    return {}


@handles(ACCOUNTS, "delete")
def delete_account(state, call):
    state.remove(owner(state, call))
    return {}


def members(policy):
    return {member for each in policy.get("bindings") or [] for member in each.get("members", [])}


def check_member(state, member):
    pool = re.search(r"[a-z0-9-]+\.svc\.id\.goog", member)
    if pool and pool[0] not in state.workload_pools:
        raise Refusal(f"Identity Pool does not exist ({pool[0]}).")
    kind, _, email = member.partition(":")
    account = kind == "serviceAccount" and account_path(email)
    if account and state.find(account) is None:
        raise Refusal(f"Service account {email} does not exist.")


@handles(f"{ACCOUNTS} cloudresourcemanager.projects", "getIamPolicy")
def get_policy(state, call):
    return state.find(f"{owner(state, call)}/iamPolicy") or {"etag": "ACAB"}


@handles(f"{ACCOUNTS} cloudresourcemanager.projects", "setIamPolicy")
def set_policy(state, call):
    old, new = get_policy(state, call), call.body["policy"]
    if new.get("etag", old.get("etag")) != old.get("etag"):
        raise Refusal("There were concurrent policy changes.", 409, "aborted")
    for member in members(new) - members(old):
        check_member(state, member)
    state.objects.pop(f"{call.path}/iamPolicy", None)
    if members(new):
        state.add(f"{call.path}/iamPolicy", {**new, "etag": f"{next(state.serial):08}"})
    return get_policy(state, call)

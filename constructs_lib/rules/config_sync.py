"""Config Sync"""

from constructs_lib.layout.workloads import GIT_SECRET_KEYS
from constructs_lib.rules.paths import At, explicit
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import each_config_sync
from constructs_lib.rules.syntax import fits
from constructs_lib.rules.versions import numbers
from constructs_lib.spec import ConfigSyncSpec

_HTTP_URL = r"https?://[^\s/]+\S*"
_SSH_URL = r"ssh://[^\s/]+\S*|[-\w.@]+:(?!//)\S+"


@rule(each_config_sync)
def git_url(at: At, sync: ConfigSyncSpec) -> Findings:
    """The repository has an SSH URL for the auth type `ssh`, and an HTTP(S) URL for any other."""
    over_ssh = fits(_SSH_URL, sync.repo)
    if not over_ssh and not fits(_HTTP_URL, sync.repo):
        if not (sync.auth == "none" and sync.repo.startswith("git://")):
            fix = "Write it like https://HOST/OWNER/REPO.git or git@HOST:OWNER/REPO.git."
            yield at / "repo", "This is not the URL of a Git repository.", fix
    elif over_ssh != (sync.auth == "ssh"):
        why = f"The auth type {sync.auth} does not work over {'SSH' if over_ssh else 'HTTP'}."
        fix = "Use ssh, or the repository's https:// URL."
        yield at / "auth", why, fix if over_ssh else "Use token, or the repository's SSH URL."


@rule(each_config_sync)
def git_reference(at: At, sync: ConfigSyncSpec) -> Findings:
    """A branch or revision has none of the signs that Git forbids."""
    for field, name in (("branch", sync.branch), ("revision", sync.revision)):
        if name and (not fits(r"[^\x00-\x20~^:?*\[\\]+", name) or ".." in name):
            fix = "Give its name without spaces, `..` or any of ~ ^ : ? * [ \\."
            yield at / field, f"Git allows no such {field}.", fix


@rule(each_config_sync, required=True)
def git_auth(at: At, sync: ConfigSyncSpec) -> Findings:
    """A Secret or a Google account is named only for an auth type that uses one."""
    unused = [] if sync.auth == "gcpserviceaccount" else ["account"]
    unused += [] if sync.auth in GIT_SECRET_KEYS else ["secret_name", "existing_secret"]
    for field in explicit(at, sync, *unused):
        why = f"The auth type {sync.auth} has no use for this."
        yield field, why, "Remove it, or choose another auth type."


@rule(each_config_sync, required=True)
def config_sync_install(at: At, sync: ConfigSyncSpec) -> Findings:
    """The fleet reads only the Secret `git-creds`. A release manifest is of 1.20.0 or later, and
    cannot prevent drift."""
    if sync.version and not fits(r"v?\d{1,3}\.\d{1,3}\.\d{1,3}(-[\w.]{1,20})?", sync.version):
        yield at / "version", "This is no version of Config Sync.", "Write it like 1.24.3."
    elif sync.version and sync.release and numbers(sync.version) < [1, 20]:
        why = "Releases before 1.20.0 need an operator, which is not installed."
        yield at / "version", why, "Use 1.20.0 or later, with that release's checksum."
    if sync.release and sync.prevent_drift:
        why = "Only the fleet's installation can prevent drift."
        yield at / "prevent_drift", why, "Remove it, or install through the fleet."
    if not sync.release and sync.auth in GIT_SECRET_KEYS:
        for field in explicit(at, sync, "secret_name"):
            why = "The fleet's installation reads only the Secret git-creds."
            yield field, why, "Use git-creds, or install from the release manifest."

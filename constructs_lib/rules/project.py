"""Project, accounts and Terraform"""

import re
from collections.abc import Iterator
from pathlib import Path

from constructs_lib.layout.network import uses_network
from constructs_lib.layout.workloads import GIT_SECRET_KEYS, git_variable
from constructs_lib.rules.paths import ROOT, At, explicit
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import (
    Site,
    each_config_sync,
    each_job,
    each_pool,
    each_postgres,
    each_target,
    once,
    the_platform,
)
from constructs_lib.rules.syntax import PROJECT, byte_length, fits
from constructs_lib.spec import PlatformSpec, Reservation

_MOST_LABELS = 64
_TERRAFORM_RESERVES = {
    *("source", "version", "providers", "count", "for_each", "lifecycle", "depends_on", "locals"),
    "provider",
}
_OUR_VARIABLES = {"api_wait", "teardown_wait", "manifest_mirror", "manifest_checksums", "git_hash"}


@rule(the_platform, required=True)
def empty_platform(platform: PlatformSpec) -> Findings:
    """A platform holds something."""
    if not (uses_network(platform) or platform.existing_clusters or platform.accounts):
        fix = "Add a cluster, such as `clusters: {main: {}}`."
        yield ROOT / "clusters", "The platform holds nothing to build.", fix


@rule(once)
def project_id(site: Site) -> Findings:
    """A project is named by its id."""
    projects = [(ROOT / "project", site.platform.project)]
    for at, pool, _ in each_pool(site):
        if isinstance(capacity := pool.spec.capacity, Reservation) and capacity.project:
            projects.append((at / "capacity" / "project", capacity.project))
    for at, project in projects:
        if not fits(PROJECT, project):
            why = "A project id has 6 to 30 lower-case letters, digits and hyphens, a letter first."
            yield at, why, "Use the id from `gcloud projects list`, not the name or number."


def _as_label(text: str) -> str:
    """Letters of any script are allowed, unless they are capitals."""
    return re.sub(r"[^\w-]", "_", text.lower())[:63]


@rule(the_platform)
def cloud_label(platform: PlatformSpec) -> Findings:
    """Cloud labels have up to 63 lower-case letters, digits, `_` and `-`, a key starts with a
    letter, and there are at most 64."""
    for key, value in platform.labels.items():
        valid_key = _as_label(key if key[:1].isalpha() else f"x{key}")
        if (key, value) != (valid_key, _as_label(value)):
            yield (
                ROOT / "labels" / key,
                "A cloud label's key and value have up to 63 lower-case letters, digits, `_` and "
                "`-`, and the key starts with a letter.",
                f"Use the key {valid_key!r} with the value {_as_label(value)!r}.",
            )
    if (count := len(platform.labels)) > _MOST_LABELS:
        why = f"A resource takes {_MOST_LABELS} labels."
        yield ROOT / "labels", why, f"Remove {count - _MOST_LABELS}."


@rule(the_platform)
def state_bucket(platform: PlatformSpec) -> Findings:
    """The state bucket is a bare bucket name."""
    bucket = platform.state_bucket
    if bucket and not fits(r"[a-z0-9][-a-z0-9_.]{1,220}[a-z0-9]", bucket):
        fix = "Give the name alone, in lower case, without gs:// or a folder."
        yield ROOT / "state_bucket", "This is not the name of a bucket.", fix


@rule(the_platform)
def credentials_file(platform: PlatformSpec) -> Findings:
    """A credentials file can be read, and holds JSON."""
    if not platform.credentials_file:
        return
    at, instead = ROOT / "credentials_file", "or remove it to use your default credentials."
    try:
        file = Path(platform.credentials_file).expanduser()
        if not file.is_file():  # Reading a pipe may never end.
            raise FileNotFoundError(file)
        with file.open("rb") as stream:
            start = stream.read(1024)
    except (OSError, RuntimeError, ValueError):
        why = "No file can be read at this path."
        yield at, why, f"Give its path from the project folder, {instead}"
        return
    if not start.lstrip().startswith(b"{"):
        yield at, "This file is not a key in JSON.", f"Give the key's `.json` file, {instead}"


@rule(the_platform, required=True)
def api_name(platform: PlatformSpec) -> Findings:
    """An API is named by its host, or by the part before `.googleapis.com`."""
    for at, api in (ROOT / "apis").each(platform.apis):
        if not fits(r"[a-z][-a-z0-9]*(\.[-a-z0-9]+)*", api):
            yield at, "This is no service name.", "Write it like pubsub.googleapis.com."


@rule(the_platform, required=True)
def account(platform: PlatformSpec) -> Findings:
    """An existing account is an e-mail address with no other name. A display name has at most
    100 bytes."""
    for key, spec in platform.accounts.items():
        at = ROOT / "accounts" / key
        if spec.existing and not fits(r"[-\w.]+@[-\w.]+\.gserviceaccount\.com", spec.existing):
            fix = "Write it like NAME@PROJECT.iam.gserviceaccount.com."
            yield at / "existing", "This is not the address of a service account.", fix
        for field in explicit(at, spec, "name", "display_name") if spec.existing else ():
            yield field, "An existing account is used as it is.", "Remove it."
        if byte_length(spec.display_name or "") > 100:
            yield at / "display_name", "A display name has 100 bytes at most.", "Shorten it."


def _each_role(site: Site) -> Iterator[tuple[At, str]]:
    for key, spec in site.platform.accounts.items():
        yield from (ROOT / "accounts" / key / "roles").each(spec.roles or [])
    for at, target in each_target(site):
        for key, identity in target.identities.items():
            yield from (at / "identities" / key / "roles").each(identity.roles)
    for at, job in each_job(site):
        yield from (at / "roles").each(job.roles)


@rule(_each_role, required=True)
def role(at: At, name: str) -> Findings:
    """A role is `roles/NAME`, or a custom role of a project or organization."""
    if not fits(r"((projects|organizations)/[-\w.:]+/)?roles/[\w.]+", name):
        example = name if fits(r"[\w.]+", name) else "storage.objectViewer"
        yield at, "This is not the full name of a role.", f"Write it like roles/{example}."


@rule(once, required=True)
def variable_name(site: Site) -> Findings:
    """A password's variable has a name that neither Terraform nor gkesmith uses."""
    taken = _TERRAFORM_RESERVES | _OUR_VARIABLES
    taken |= {f"{key}_kubeconfig".replace("-", "_") for key in site.platform.existing_clusters}
    for at, sync in each_config_sync(site):
        required, optional = GIT_SECRET_KEYS.get(sync.auth, ((), ()))
        taken |= {git_variable(str(at[1]), key) for key in required + optional}
    for at, server in each_postgres(site):
        if server.spec.password_variable in taken:
            fix = f"Use {server.key.replace('-', '_')}_password."
            yield at / "password_variable", "Terraform or gkesmith already uses this name.", fix


@rule(once, required=True)
def huge_number(site: Site) -> Findings:
    """No count, size or duration is over ten million, where times begin to overflow."""
    for at, number in site.scalars:
        free_form = at[0] in ("outputs", "overrides") or at[4:5] == ("objects",)
        if isinstance(number, int) and number > 10**7 and not free_form:
            yield at, "No setting takes a number this large.", "Check its unit."


@rule(the_platform, required=True, conceals=True)
def override_address(platform: PlatformSpec) -> Findings:
    """An override is keyed by `TYPE.NAME` or `data.TYPE.NAME`."""
    for address in platform.overrides:
        if not fits(r"(data\.)?(?!data\.)[a-z]\w*\.[A-Za-z_][-\w]*", address):
            fix = "Write TYPE.NAME as the plan shows it, such as google_container_cluster.main."
            yield ROOT / "overrides" / address, "This is not the address of a resource.", fix

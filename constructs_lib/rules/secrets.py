"""Secrets"""

import re
from collections.abc import Iterator

from constructs_lib.rules.manifests import each_object
from constructs_lib.rules.paths import At
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import (
    Site,
    each_config_sync,
    each_job,
    each_manifest,
    each_target,
    once,
)
from constructs_lib.spec import JobSpec

# An SSH URL's user is no secret; over HTTP, the user may itself be a token.
_USER_INFO = re.compile(r"(?<!ssh)://[^/\s]*@|(://|^)[^/:@\s]*:(?!\d+/|//)[^@\s]*@")
_SECRET_QUERY = re.compile(r"[?&][-\w]{0,30}(token|signature|sig|password|secret|key)=", re.I)
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(\s|\\n)*[\w+/]")
_SECRET_NAME = re.compile(r"(^|[-_.])(password|passwd|token|secret|(api)?key)$", re.I)


def holds_credentials(text: str) -> bool:
    return bool(_USER_INFO.search(text) or _SECRET_QUERY.search(text))


def may_be_secret(text: str) -> bool:
    """Whatever field it was pasted into."""
    return holds_credentials(text) or "PRIVATE KEY" in text or "private_key" in text


def _each_url(site: Site) -> Iterator[tuple[At, str | None]]:
    for at, target in each_target(site):
        yield at / "connection" / "proxy_url", target.connection.proxy_url
    for at, manifest in each_manifest(site):
        yield at / "url", manifest.url
    for at, sync in each_config_sync(site):
        yield at / "repo", sync.repo
        yield at / "release" / "url", sync.release.url if sync.release else None


@rule(_each_url, required=True, conceals=True)
def credentials_in_url(at: At, url: str | None) -> Findings:
    """No URL of a repository, proxy or manifest holds credentials."""
    if url and holds_credentials(url):
        instead = {
            "repo": "choose the auth type `token`, whose values are sensitive variables",
            "proxy_url": "use a proxy that needs none, such as an SSH tunnel",
        }.get(str(at[-1]), "keep a copy of the file in the project or on a mirror")
        why = "This URL holds credentials, which would be published in the Terraform code."
        yield at, why, f"Take them out, and {instead}."


@rule(once, required=True, conceals=True)
def secret_in_manifest(site: Site) -> Findings:
    """No manifest holds a Secret with data."""
    for at, place, item in each_object(site):
        if item.kind == "Secret" and (item.content.get("data") or item.content.get("stringData")):
            why = f"The data of Secret {item.name}{place} would be published in the Terraform code."
            yield at, why, "Create it outside Terraform, or sync it from Secret Manager."


@rule(once, required=True, conceals=True)
def private_key(site: Site) -> Findings:
    """No field and no manifest file holds a private key."""
    files = ((at, item.body) for at, place, item in each_object(site) if place)
    for at, text in (*site.scalars, *files):
        if isinstance(text, str) and _PRIVATE_KEY.search(text):
            why = "This holds a private key, which would be published in the Terraform code."
            instead = "Give the `.pub` file's line" if "ssh_public_key" in at else "Take it out"
            yield at, why, f"{instead}, and replace the key if this file was shared."


@rule(each_job, warns=True, conceals=True)
def secret_in_env(at: At, job: JobSpec) -> Findings:
    """A Job's variable whose name ends in password, token, secret or key holds no plain text."""
    for name, value in job.env.items():
        if value and isinstance(value, str) and _SECRET_NAME.search(name):
            why = "This looks like a secret, and would be published in the Terraform code."
            fix = "Use a `ref`, or have the Job read it from Secret Manager."
            yield at / "env" / name, why, fix

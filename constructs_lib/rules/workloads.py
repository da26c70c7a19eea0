"""Identities and Jobs"""

import re
from collections.abc import Iterator
from fractions import Fraction

from constructs_lib.rules.paths import ROOT, At
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import Site, each_config_sync, each_job, each_target
from constructs_lib.rules.syntax import DNS_LABEL, DNS_NAME, LABEL_VALUE, fits
from constructs_lib.rules.wording import nearest
from constructs_lib.spec import BuildInfoSpec, JobSpec, WorkloadsSpec

_UNITS = {
    "": Fraction(1),
    "m": Fraction(1, 1000),
    **{unit: Fraction(1000**power) for power, unit in enumerate("kMGTPE", 1)},
    **{f"{unit}i": Fraction(1024**power) for power, unit in enumerate("KMGTPE", 1)},
}
_QUANTITY = re.compile(r"((?:\d{1,20}(?:\.\d{1,9})?|\.\d{1,9})(?:e\d\d?$)?)(\D*)", re.ASCII)
_RESOURCES = ("cpu", "memory", "ephemeral-storage")
_DATA_KEY = r"(?!\.\.|\.\Z)[-\w.]{1,253}"


def _each_name(site: Site) -> Iterator[tuple[At, str | None, str]]:
    for at, target in each_target(site):
        for key, identity in target.identities.items():
            yield at / "identities" / key / "namespace", identity.namespace, DNS_LABEL
            yield at / "identities" / key / "name", identity.name or key, DNS_NAME
        if isinstance(info := target.build_info, BuildInfoSpec):
            yield at / "build_info" / "namespace", info.namespace, DNS_LABEL
            yield at / "build_info" / "name", info.name, DNS_NAME
    for at, job in each_job(site):
        yield at / "namespace", job.namespace, DNS_LABEL
        yield at / "service_account", job.service_account, DNS_NAME
    for at, sync in each_config_sync(site):
        yield at / "secret_name", sync.secret_name, DNS_NAME
    for key, ingress in site.platform.fleet.ingresses.items() if site.platform.fleet else ():
        yield ROOT / "fleet" / "ingresses" / key, key, DNS_LABEL
        yield ROOT / "fleet" / "ingresses" / key / "namespace", ingress.namespace, DNS_LABEL


@rule(_each_name, required=True)
def kubernetes_name(at: At, name: str | None, pattern: str) -> Findings:
    """Namespaces, service accounts, ingresses, Secrets and ConfigMaps have names that Kubernetes
    takes."""
    if name is not None and not fits(pattern, name):
        fix = "Use at most 63 lower-case letters, digits and hyphens, with no hyphen at either end."
        yield at, f"Kubernetes refuses the name {name!r}.", fix


@rule(each_target)
def default_account(at: At, target: WorkloadsSpec) -> Findings:
    """No identity or Job creates the service account `default`."""
    names = {at / "jobs" / k / "service_account": j.service_account for k, j in target.jobs.items()}
    names |= {at / "identities" / k / "name": i.name or k for k, i in target.identities.items()}
    for field, name in names.items():
        if name == "default":
            why = "Kubernetes itself creates the account `default` in every namespace."
            yield field, why, "Use another name, and give it to the pods as `serviceAccountName`."


@rule(each_job)
def job_key(at: At, _: JobSpec) -> Findings:
    """A Job's key has at most 54 characters, as its name adds a hash."""
    if (excess := len(str(at[-1])) - 54) > 0:
        why = "A Job's name is its key and a hash of 9 characters, and Kubernetes takes 63."
        yield at, why, f"Shorten the key by {excess}."


@rule(each_job, required=True)
def job_image(at: At, job: JobSpec) -> Findings:
    """A Job's image is an image reference."""
    if not fits(r"[A-Za-z0-9][-\w.:/@]*", job.image) or "://" in job.image:
        fix = "Write it like us-docker.pkg.dev/PROJECT/REPOSITORY/IMAGE:TAG."
        yield at / "image", "This is not the name of a container image.", fix


@rule(each_job, required=True, conceals=True)
def env_name(at: At, job: JobSpec) -> Findings:
    """A Job's variables have names of letters, digits, `_`, `-` and `.`."""
    for name in job.env:
        if not fits(_DATA_KEY, name) or name[0].isdigit():
            fix = "Use letters, digits and `_`, with no digit first."
            yield at / "env" / name, f"{name!r} is not the name of a variable.", fix


def _amount(text: str) -> Fraction | None:
    match = _QUANTITY.fullmatch(text)
    return Fraction(match[1]) * _UNITS[match[2]] if match and match[2] in _UNITS else None


@rule(each_job)
def job_resources(at: At, job: JobSpec) -> Findings:
    """Requests and limits are quantities of known resources, and no request exceeds its limit."""
    for field, amounts in (("requests", job.requests), ("limits", job.limits)):
        for name, text in amounts.items():
            amount, limit = _amount(text), _amount(job.limits.get(name, ""))
            if name not in _RESOURCES and not fits(
                rf"hugepages-\w+|{DNS_LABEL}\.\S+/{LABEL_VALUE}", name
            ):
                why = f"Kubernetes has no resource {name!r}."
                yield at / field / name, why, nearest(name, _RESOURCES)
            elif amount is None:
                yield at / field / name, "This is no quantity.", "Write it like 2, 500m or 128Mi."
            elif limit is not None and amount > limit:
                why = f"The request exceeds its limit of {job.limits[name]}."
                yield at / field / name, why, f"Use {job.limits[name]}, or raise the limit."


@rule(each_target, required=True, conceals=True)
def build_info_key(at: At, target: WorkloadsSpec) -> Findings:
    """Build information has keys that a ConfigMap takes, other than the two built in."""
    for key in target.build_info.data if isinstance(target.build_info, BuildInfoSpec) else ():
        item = at / "build_info" / "data" / key
        if key in ("terraform", "git-hash"):
            yield item, f"The entry {key} is filled in during the deploy.", "Use another key."
        elif not fits(_DATA_KEY, key):
            why = f"A ConfigMap refuses the key {key!r}."
            yield item, why, "Use letters, digits, `-`, `_` and `.`."

"""Compares our plan with a source's, resource by resource and value by value."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import zip_longest

AFTER_APPLY = "(known after apply)"
META_ARGUMENTS = {"depends_on", "for_each", "lifecycle", "provider"}
IDENTIFIERS = ("role", "service", "account_id", "membership_id", "name")
LABELS = {"labels", "resource_labels", "node_config.resource_labels", "settings.user_labels"}
# The provider derives these from `labels`.
COPIES = {"effective_labels", "terraform_labels"}
# What Google or the provider takes when a plan says nothing.
DEFAULTS = {
    "cluster_autoscaling.auto_provisioning_defaults.oauth_scopes": "cloud-platform",
    "default_max_pods_per_node": "110",
    "direction": "INGRESS",
    "networking_mode": "VPC_NATIVE",
    "node_config.logging_variant": "DEFAULT",
    "release_channel.channel": "REGULAR",
    "shielded_instance_config.enable_integrity_monitoring": "true",
    "shielded_instance_config.enable_vtpm": "true",
}
# A reference lacks these unless they were known at plan time. test_wiring.py checks them.
LINKS = re.compile(
    r"(.*\.)?(network|private_network|subnetwork|service_account|nat_ip|source|resource_link"
    r"|config_membership)|cluster|location|instance|member|email|nat_ips|service_account_id"
)
# Left out of every reference.
TEXTS = {"content", "dashboard_json", "metadata.startup-script", "yaml_body", "yaml_body_parsed"}
TEXTS |= {"data.git-hash", "data.terraform"}


@dataclass(frozen=True)
class Difference:
    """With no path, a whole resource, which one side has ("yes") and the other lacks (None)."""

    type: str
    name: str
    path: str | None
    source: str | None
    ours: str | None


@dataclass(frozen=True)
class Resource:
    type: str
    address: str
    values: dict

    @property
    def identifier(self):
        """None if only an apply would tell."""
        if self.type == "kubectl_manifest":
            return f"{self.values['kind']}/{self.values['name']}" if "kind" in self.values else None
        if self.type == "time_sleep":
            return "teardown" if "destroy_duration" in self.values else self.label
        if self.type == "kubernetes_job":
            return None  # Ours has a hash in its name, which is compared as a value.
        found = (self.values[key] for key in (*IDENTIFIERS, "metadata.name") if key in self.values)
        return next(found, None)

    @property
    def label(self):
        return re.sub(r"\[[^]]*]", "", self.address).rpartition(".")[2]


def leaves(value, path=""):
    """Paths to text. A list of plain values is one leaf, and so is a resource's set of labels."""
    if value in (None, "", [], {}) or path in COPIES:
        return
    if isinstance(value, dict) and path in LABELS:
        yield path, spell_labels(value)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(item, f"{path}.{key}" if path else key)
    elif isinstance(value, list) and isinstance(value[0], dict):
        for index, item in enumerate(value):
            yield from leaves(item, f"{path}[{index}]" if len(value) > 1 else path)
    elif isinstance(value, list):
        yield path, ", ".join(sorted(spell(path, item) for item in value))
    else:
        yield path, spell(path, value)


def spell_labels(labels):
    return ", ".join(f"{key}={value}" for key, value in sorted(labels.items()))


def spell(path, value):
    if not isinstance(value, str):
        return json.dumps(value)
    if path.startswith("timeouts.") and (seconds := re.fullmatch(r"(\d+)s", value)):
        return f"{int(seconds[1]) / 60:g}m"
    if path == "filename":
        return value.removeprefix("../../../")  # from the stack's folder to the project's
    return re.sub(r"^https://www\.googleapis\.com/(compute/v1|auth)/", "", value)


def source_resources(reference):
    for resource in reference["resources"]:
        yield Resource(resource["type"], resource["address"], dict(leaves(resource["values"])))


def our_resources(plan, configuration):
    """What the plan knows, and of the rest, what the configuration sets."""
    for each in plan["resource_changes"]:
        if each["mode"] == "managed":
            change, written = each["change"], configuration["resource"][each["type"]][each["name"]]
            values = dict(leaves(change["after"]))
            unknown = {path for path, flag in leaves(change["after_unknown"]) if "true" in flag}
            for path, text in leaves({k: v for k, v in written.items() if k not in META_ARGUMENTS}):
                if unknown & {path, path.partition(".")[0]}:
                    values[path] = AFTER_APPLY if "${" in text else text
            yield Resource(each["type"], each["address"], values)


def pairs(source, ours):
    """By type and identifier. A resource without one takes the next of its type that is left."""
    groups = defaultdict(lambda: ([], []))
    named = {(each.type, each.identifier) for each in source}
    for side, resources in enumerate((source, ours)):
        for each in sorted(resources, key=lambda one: (one.values.get("member", ""), one.address)):
            key = each.type, each.identifier
            takes_any = key not in named and (each.type, None) in named
            groups[(each.type, None) if takes_any else key][side].append(each)
    return [pair for sides in groups.values() for pair in zip_longest(*sides)]


def same(path, source, ours):
    if source is None:
        silent = ours in ("false", "0", DEFAULTS.get(path))
        return silent or path in TEXTS or bool(LINKS.fullmatch(path))
    is_link = path.endswith("network") and ours and ours.startswith("projects/")
    return source == ours or (is_link and source == ours.rpartition("/")[2])


def differences(reference, plan, configuration):
    for theirs, ours in pairs(
        list(source_resources(reference)), list(our_resources(plan, configuration))
    ):
        either = ours or theirs
        name = either.identifier or either.label
        if not (theirs and ours):
            yield Difference(either.type, name, None, theirs and "yes", ours and "yes")
            continue
        for path in sorted(theirs.values.keys() | ours.values.keys()):
            values = theirs.values.get(path), ours.values.get(path)
            if not same(path, *values):
                yield Difference(either.type, name, path, *values)

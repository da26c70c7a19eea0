"""Ask the real providers what each edit does, and write gkesmith/review/facts/.

    python -m tests.rig -- python tools/provider_facts.py [RESOURCE_TYPE...]

Every attribute and block is set, unset, raised and lowered against hand-made state. This speaks
the plugin protocol, because `terraform plan` would validate the made-up values and refuse them.
"""

# /// script
# dependencies = ["grpcio==1.86.1", "msgpack==1.2.4"]
# ///

import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

grpc, msgpack = import_module("grpc"), import_module("msgpack")  # Neither ships type hints.

Json = dict[str, Any]
Steps = tuple[str, ...]

FACTS = Path(__file__).parent.parent / "gkesmith/review/facts"
MIRRORS = sorted(Path(sys.prefix).glob("toolchain/google-*/mirror"))
TYPES = {
    "hashicorp/google": "compute_address compute_disk compute_firewall compute_global_address "
    "compute_instance compute_network compute_resource_policy compute_router compute_router_nat "
    "compute_subnetwork container_cluster container_node_pool filestore_instance gke_hub_feature "
    "gke_hub_feature_membership gke_hub_membership monitoring_dashboard project_iam_member "
    "project_service service_account service_account_iam_member service_networking_connection "
    "sql_database sql_database_instance sql_user",
    "hashicorp/kubernetes": "cluster_role_binding config_map job secret service_account",
    "alekc/kubectl": "manifest",
    "hashicorp/local": "file sensitive_file",
    "hashicorp/random": "password",
    "hashicorp/time": "sleep",
}
# A flag that makes edits replace which otherwise do not, and the attributes to try with it.
SWITCHES = {
    "google_container_cluster": ("enable_autopilot", ("dns_config",)),
    "kubectl_manifest": ("force_new", ("yaml_body",)),
    "kubernetes_config_map": ("immutable", ("data", "binary_data")),
    "kubernetes_secret": ("immutable", ("data", "binary_data")),
}
# A flag without which the provider overlooks that the last of a kind of block has gone.
CLEARED_BY = {"secondary_ip_range": "send_secondary_ip_range_if_empty"}
# A lower and a higher value for attributes that the provider parses, by a part of their name.
SAMPLES = {
    "cidr": ("10.0.0.0/24", "10.0.0.0/20"),
    "dashboard_json": ('{"displayName": "a"}', '{"displayName": "b"}'),
    "duration": ("10s", "20s"),
    "permission": ("0600", "0644"),
    "yaml_body": ("kind: A\nvalue: a", "kind: A\nvalue: b"),
}
# What the provider wants beside other attributes, or else it refuses to plan them.
COMPANIONS = {
    "advertise_mode": "CUSTOM",
    "database_version": "POSTGRES_17",
    "source_ranges": ["10.1.0.0/24"],
    "source_tags": ["c"],
    "strategy": "SURGE",
}
EDITS = ("set", "unset", "raise", "lower")
WORST_LAST = ("keep", "update", "unknown", "replace")
ID = "2020-01-01T00:00:00Z"  # time_sleep parses its id.


class PlanFailed(Exception):
    pass


def encode(fields: dict[int, bytes]) -> bytes:
    """A protobuf message. Each field that we send is length-delimited."""
    message = bytearray()
    for number, content in fields.items():
        message.append(number << 3 | 2)
        size = len(content)
        while size > 127:
            message.append(size & 127 | 128)
            size >>= 7
        message += bytes([size]) + content
    return bytes(message)


def decode(message: bytes) -> dict[int, list[Any]]:
    parsed = import_module("google.protobuf.empty_pb2").Empty.FromString(message)
    fields = defaultdict(list)
    for field in import_module("google.protobuf.unknown_fields").UnknownFieldSet(parsed):
        fields[field.field_number].append(field.data)
    return fields


def dynamic(value: Json | None) -> bytes:
    return encode({1: msgpack.packb(value)})


class Plugin:
    """A running provider. Message layouts are those of Terraform's tfplugin5.proto."""

    def __init__(self, binary: Path, settings: Json | None) -> None:
        self.binary, self.settings = binary, settings
        self.start()

    def start(self) -> None:
        handshake = {
            "TF_PLUGIN_MAGIC_COOKIE": "d602bf8f470bc67ca7faa0386276bbdd"
            "4330efaf76d1a219cb4d6991ca9872b2",
            "PLUGIN_PROTOCOL_VERSIONS": "5",
            "TF_LOG_SDK": "off",
        }
        self.process = subprocess.Popen(
            [self.binary],
            env=os.environ | handshake,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        assert self.process.stdout
        socket = self.process.stdout.readline().split("|")[3]
        self.channel = grpc.insecure_channel(
            f"unix:{socket}", options=[("grpc.max_receive_message_length", -1)]
        )
        self.call("GetSchema", {})
        if self.settings:
            self.call("Configure", {2: dynamic(self.settings)})

    def close(self) -> None:
        self.channel.close()
        self.process.kill()
        self.process.wait()

    def call(self, method: str, fields: dict[int, bytes]) -> dict[int, list[Any]]:
        return decode(self.channel.unary_unary(f"/tfplugin5.Provider/{method}")(encode(fields)))

    def plan(self, type_: str, state: Json | None, new: Json, config: Json) -> tuple[Json, bool]:
        """The planned state, in which unknown values are null, and whether it is a replacement."""
        request = {1: type_.encode(), 2: dynamic(state), 3: dynamic(new), 4: dynamic(config)}
        try:
            reply = self.call("PlanResourceChange", request)
        except grpc.RpcError as crash:  # Made-up values can make a provider panic.
            self.close()
            self.start()
            raise PlanFailed("the provider crashed") from crash
        for diagnostic in map(decode, reply[4]):
            if diagnostic[1] == [1]:
                raise PlanFailed(diagnostic[2][0].decode())
        planned = msgpack.unpackb(decode(reply[1][0])[1][0], ext_hook=lambda *_: None)
        return planned, bool(reply[2])


def sample(name: str, type_: Any, high: bool) -> Any:
    match type_:
        case "bool":
            return high
        case "number":
            return 20 if high else 10
        case "string":
            return next((pair for part, pair in SAMPLES.items() if part in name), "ab")[high]
        case ["object", members]:
            return {key: sample(key, member, high) for key, member in members.items()}
    items = [sample(name, type_[1], each) for each in ([False, True] if high else [False])]
    return dict(zip("ab", items, strict=False)) if type_[0] == "map" else items


def inputs(block: Json) -> Json:
    attributes = block.get("attributes", {}).items()
    return {k: v for k, v in attributes if k != "id" and (v.get("optional") or v.get("required"))}


def filled(block: Json, *, everything: bool = False, high: bool = True) -> Json:
    """A configuration with what the block requires, or with everything that it takes."""
    config: Json = dict.fromkeys(block.get("attributes", {}))
    for name, attribute in inputs(block).items():
        if name in COMPANIONS:
            config[name] = COMPANIONS[name]
        elif everything or attribute.get("required"):
            config[name] = sample(name, attribute["type"], high)
    for name, nested in block.get("block_types", {}).items():
        wanted = everything or nested.get("min_items")
        items = [filled(nested["block"], everything=everything, high=high)] if wanted else []
        config[name] = None if nested["nesting_mode"] == "single" else items
    return config


def holding(block: Json, path: Steps, value: Any) -> Json:
    """The least configuration that has this value at this path."""
    if path[1:]:
        value = [holding(block["block_types"][path[0]]["block"], path[1:], value)]
    return filled(block) | {path[0]: value}


def proposed(block: Json, state: Json, config: Json) -> Json:
    """As Terraform does it: what is computed and not configured keeps its value."""
    new = dict(config)
    for name, attribute in block.get("attributes", {}).items():
        if attribute.get("computed") and config[name] is None:
            new[name] = state.get(name)
    for name, nested in block.get("block_types", {}).items():
        if config[name]:
            before: list[Json] = [*(state.get(name) or []), {}, {}]
            pairs = zip(before, config[name], strict=False)
            new[name] = [proposed(nested["block"], old, item) for old, item in pairs]
    return new


def empty(type_: Any) -> Any:
    return type(sample("", type_, False))()


def as_if_read(block: Json, planned: Json) -> Json:
    """State in which the server chose an empty value for all that was unknown."""
    state = dict(planned)
    for name, attribute in block.get("attributes", {}).items():
        if attribute.get("computed") and state[name] is None:
            state[name] = ID if name == "id" else empty(attribute["type"])
    for name, nested in block.get("block_types", {}).items():
        if nested["nesting_mode"] != "single":
            state[name] = [as_if_read(nested["block"], item) for item in state[name] or []]
    return state


class Prober:
    def __init__(self, plugin: Plugin, type_: str, block: Json) -> None:
        self.plugin, self.type, self.block = plugin, type_, block
        self.states: dict[str, Json] = {}

    def applied(self, config: Json) -> Json:
        """Hand-made state: the plan for creating this, planned once more so that it settles."""
        key = json.dumps(config)
        if key not in self.states:
            created, _ = self.plugin.plan(self.type, None, config, config)
            self.states[key], replaced = self.replan(as_if_read(self.block, created), config)
            if replaced:
                del self.states[key]
                raise PlanFailed("the hand-made state is replaced with no edit at all")
        return self.states[key]

    def replan(self, state: Json, config: Json) -> tuple[Json, bool]:
        return self.plugin.plan(self.type, state, proposed(self.block, state, config), config)

    def outcome(self, path: Steps, old: Any, new: Any, context: Json | None = None) -> str:
        before, after = (holding(self.block, path, value) | (context or {}) for value in (old, new))
        try:
            state = self.applied(before)
            planned, replaced = self.replan(state, after)
        except PlanFailed as failure:
            print(f"{self.type}.{'.'.join(path)}: {failure}", file=sys.stderr)
            return "unknown"
        return "keep" if planned == state else "replace" if replaced else "update"

    def both_ways(self, path: Steps, low: Any, high: Any) -> tuple[str, str]:
        return self.outcome(path, low, high), self.outcome(path, high, low)

    def default(self, path: Steps, attribute: Json) -> Any:
        """The value that means the same as leaving the attribute out, if there is one."""
        config = holding(self.block, path, None)
        try:
            value: Any = [self.plugin.plan(self.type, None, config, config)[0]]
            for step in path:
                value = value[0][step]
        except (PlanFailed, IndexError, TypeError):
            return None
        if value is None and not attribute.get("computed"):
            value = empty(attribute["type"])
        return value if self.outcome(path, None, value) == "keep" else None

    def attribute_fact(self, path: Steps, attribute: Json) -> Json:
        type_ = attribute["type"]
        low, high = (sample(path[-1], type_, each) for each in (False, True))
        fact: Json = {"kind": type_ if isinstance(type_, str) else type_[0]}
        if attribute.get("computed"):
            fact["computed"] = True
        if attribute.get("sensitive") or attribute.get("write_only"):
            fact["sensitive"] = True
        required = attribute.get("required")
        default = None if required else self.default(path, attribute)
        changed = self.both_ways(path, low, high)
        # What is required comes and goes only with its block.
        toggled = changed if required else self.both_ways(path, None, high)
        # An edit that the provider overlooked with our values may count with real ones.
        found = {
            edit: "unknown" if result == "keep" and (required or edit != "unset") else result
            for edit, result in zip(EDITS, toggled + changed, strict=True)
        }
        if default is not None and path[-1] not in ("project", "region", "zone"):
            fact["default"] = default
            if default in (low, high):
                found |= {"set": "update", "unset": "update"}  # Judged as raising or lowering.
        switch, switched = SWITCHES.get(self.type, ("", ()))
        if path[0] in switched and self.outcome(path, low, high, {switch: True}) == "replace":
            fact["replace_if"] = switch
        return fact | found

    def block_fact(self, path: Steps, nested: Json) -> Json:
        one, other = filled(nested["block"]), filled(nested["block"], high=False)
        results: Steps = self.both_ways(path, [], [one])
        if nested.get("max_items") != 1:
            results += self.both_ways(path, [one], [one, other])
        # Some blocks may be left out only while they say nothing. Their attributes tell the rest.
        found = {k: "update" if v == "keep" else v for k, v in zip(EDITS, results, strict=False)}
        if self.outcome(path, [filled(nested["block"], everything=True)], []) == "keep":
            found["unset"] = "keep"
            flag = CLEARED_BY.get(".".join(path))
            if flag and self.outcome(path, [one], [], {flag: True}) == "update":
                found["clear_if"] = flag
        return {"kind": f"block {nested['nesting_mode']}"} | found

    def facts(self, block: Json, parent: Steps = ()) -> Iterator[tuple[str, Json]]:
        for name, attribute in inputs(block).items():
            yield ".".join((*parent, name)), self.attribute_fact((*parent, name), attribute)
        for name, nested in block.get("block_types", {}).items():
            if nested["nesting_mode"] != "single":  # Only `timeouts`, which no provider plans.
                yield ".".join((*parent, name)), self.block_fact((*parent, name), nested)
                yield from self.facts(nested["block"], (*parent, name))


def schema_of(source: str, mirror: Path) -> Json:
    with TemporaryDirectory() as folder:
        needs = {"required_providers": {source.split("/")[1]: {"source": source}}}
        Path(folder, "main.tf.json").write_text(json.dumps({"terraform": needs}))
        terraform = ["terraform", f"-chdir={folder}"]
        subprocess.check_output([*terraform, "init", f"-plugin-dir={mirror}"])
        text = subprocess.check_output([*terraform, "providers", "schema", "-json"])
    return dict(json.loads(text)["provider_schemas"][f"registry.terraform.io/{source}"])


def probe(source: str, mirror: Path, types: list[str]) -> Iterator[tuple[str, Json]]:
    schema = schema_of(source, mirror)
    (binary,) = mirror.glob(f"registry.terraform.io/{source}/*/*/terraform-provider-*")
    place = {"project": "probe", "region": "us-central1", "zone": "us-central1-a"}
    settings = filled(schema["provider"]["block"]) | place if "google" in source else None
    with closing(Plugin(binary, settings)) as plugin:
        for type_ in types:
            block = schema["resource_schemas"][type_]["block"]
            yield type_, dict(Prober(plugin, type_, block).facts(block))


def worst_of(versions: list[Json]) -> Json:
    """One fact from those of several provider versions. What it does not list is an update."""
    fact = {key: value for each in versions for key, value in each.items() if key not in EDITS}
    if any(each.get("default") != fact.get("default") for each in versions):
        del fact["default"]
    for edit in EDITS:
        outcome = max((each.get(edit, "update") for each in versions), key=WORST_LAST.index)
        if outcome != "update":
            fact.setdefault(outcome, []).append(edit)
    return fact


def main(wanted: list[str]) -> None:
    if "LOCAL_CLOUD_DIR" not in os.environ:
        sys.exit("Run this under `python -m tests.rig --`, which keeps the providers offline.")
    found: dict[str, dict[str, list[Json]]] = defaultdict(lambda: defaultdict(list))
    for source, names in TYPES.items():
        types = [f"{source.split('/')[1]}_{name}" for name in names.split()]
        if types := [type_ for type_ in types if type_ in wanted or not wanted]:
            for mirror in MIRRORS if "google" in source else MIRRORS[:1]:
                for type_, facts in probe(source, mirror, types):
                    for path, fact in facts.items():
                        found[type_][path].append(fact)
    for type_, paths in found.items():
        lines = (f'  "{path}": {json.dumps(worst_of(paths[path]))}' for path in sorted(paths))
        (FACTS / f"{type_}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main(sys.argv[1:])

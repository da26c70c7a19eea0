"""Manifests"""

from collections.abc import Iterator
from typing import Any

from constructs_lib.layout.manifests import KubernetesObject, UnreadableManifest, object_key
from constructs_lib.rules.implied import implied_objects
from constructs_lib.rules.paths import At
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import Site, each_config_sync, each_manifest, each_target, once
from constructs_lib.rules.syntax import DNS_LABEL, fits, repeats
from constructs_lib.spec import ManifestSpec
from constructs_lib.text import is_token

_HOST_AND_PATH = r"://[^\s/?#]+\S*"


def _documents(site: Site) -> Iterator[tuple[At, str, KubernetesObject]]:
    """With the field that holds each, and for a file the line."""
    for at, manifest in each_manifest(site):
        found = site.objects[at]
        if isinstance(found, UnreadableManifest):
            continue
        listed = len(found) == len(manifest.objects)  # A List shifts the positions.
        for index, item in enumerate(found):
            if manifest.file:
                yield at / "file", f" (line {item.line} of the file)", item
            else:
                yield at / "objects" / index if listed else at / "objects", "", item


def _lacks(content: Any) -> str | None:
    if not isinstance(content, dict):
        return "keys and values"
    is_definition = content.get("kind") == "CustomResourceDefinition"
    for path in ["apiVersion", "kind", "metadata.name"] + ["spec.names.kind"] * is_definition:
        value: Any = content
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if not (value and isinstance(value, str)):
            return f"`{path}`"
    return None


def each_object(site: Site) -> Iterator[tuple[At, str, KubernetesObject]]:
    return (document for document in _documents(site) if not _lacks(document[2].content))


@rule(each_manifest, required=True)
def manifest_source(at: At, manifest: ManifestSpec) -> Findings:
    """A manifest has exactly one of `objects`, `file` and `url`, and a checksum only with a URL."""
    if sum(map(bool, (manifest.objects, manifest.file, manifest.url))) != 1:
        fix = "Give exactly one of `objects`, `file` and `url`."
        yield at, "A manifest takes its objects from one place.", fix
    elif manifest.url and not manifest.sha256:
        why = "Without a checksum, whoever controls the URL decides what runs in the cluster."
        yield at / "sha256", why, "Download the file, read it, and give its `sha256sum`."
    elif manifest.sha256 and not manifest.url:
        yield at / "sha256", "Only a download has a checksum.", "Remove it."


@rule(once, required=True)
def checksum(site: Site) -> Findings:
    """A checksum has 64 hexadecimal digits."""
    given = [(at / "sha256", spec.sha256) for at, spec in each_manifest(site) if spec.sha256]
    for at, sync in each_config_sync(site):
        if sync.release:
            given.append((at / "release" / "sha256", sync.release.sha256))
    for at, digits in given:
        if not fits(r"[0-9a-f]{64}", digits):
            why = "A SHA-256 checksum has 64 hexadecimal digits."
            yield at, why, "Download the file, and give what `sha256sum` prints for it."


@rule(once, required=True)
def url(site: Site) -> Findings:
    """Downloads come over HTTPS or HTTP. A proxy may also speak SOCKS5."""
    downloads = [(at / "url", manifest.url) for at, manifest in each_manifest(site)]
    for at, sync in each_config_sync(site):
        if sync.release:
            downloads.append((at / "release" / "url", sync.release.url))
    for at, given in downloads:
        if given and not fits(f"https?{_HOST_AND_PATH}", given):
            yield at, "Terraform cannot download from this.", "Give an https:// or http:// URL."
    for at, target in each_target(site):
        proxy = target.connection.proxy_url
        if proxy and not fits(f"(https?|socks5){_HOST_AND_PATH}", proxy):
            fix = "Write it like http://localhost:8888 or socks5://localhost:1080."
            yield at / "connection" / "proxy_url", "This is not the URL of a proxy.", fix


@rule(once, required=True)
def manifest_file(site: Site) -> Findings:
    """A manifest's file is readable UTF-8 YAML of at most 16 MiB, and holds an object."""
    for at, manifest in each_manifest(site):
        found = site.objects[at]
        source = at / ("file" if manifest.file else "objects")
        if isinstance(found, UnreadableManifest):
            yield source, found.why, found.fix
        elif not found and (manifest.file or manifest.objects):
            yield source, "This holds no object.", "Add one, or remove the manifest."


@rule(_documents, required=True, conceals=True)
def kubernetes_object(at: At, place: str, item: KubernetesObject) -> Findings:
    """Every document is an object with `apiVersion`, `kind`, `metadata.name` and a valid namespace
    if any. A CustomResourceDefinition names its kind."""
    if missing := _lacks(item.content):
        fix = "Add it as text. Every object needs `apiVersion`, `kind` and `metadata.name`."
        yield at, f"A document{place} has no {missing}.", fix
    elif is_token(f"{item.kind}{item.namespace}{item.name}"):
        why = "An object's kind, namespace and name make its address, so synth must know them."
        yield at, why, "Write them as plain text."
    elif item.namespace and not fits(DNS_LABEL, item.namespace):
        why = f"Kubernetes refuses the namespace of {item.kind} {item.name}{place}."
        yield at, why, "Use at most 63 lower-case letters, digits and hyphens."


@rule(once, required=True, conceals=True)
def duplicate_object(site: Site) -> Findings:
    """No two objects of a cluster share kind, namespace and name, counting those that identities,
    Jobs, GPU pools, ingresses and Config Sync make."""
    objects = {
        at: [
            (cause, "", kind, space, name) for cause, kind, space, name in implied_objects(site, at)
        ]
        for at, _ in each_target(site)
    }
    for at, place, item in each_object(site):
        objects[At(at[:2])].append((at, place, item.kind, item.namespace, item.name))
    for found in objects.values():
        # No namespace means `default` to Kubernetes, while the Terraform address leaves it out.
        for no_namespace in ("default", ""):
            keyed = ((object_key(one[2], one[3] or no_namespace, one[4]), one) for one in found)
            for (first, first_place, *_), (at, place, kind, _, name) in repeats(keyed):
                why = f"{kind} {name}{place} clashes with an object from {first}{first_place}."
                yield at, why, "Remove or rename one of the two."

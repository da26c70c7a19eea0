"""The objects of a manifest that is known at synth time."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from constructs_lib.layout.names import slug
from constructs_lib.spec import ManifestSpec

BUILT_IN_NAMESPACES = {"default", "kube-system", "kube-public", "kube-node-lease"}


@dataclass(frozen=True)
class KubernetesObject:
    content: Any
    body: str
    """What is applied. A file's document is passed on as written, so no scalar changes type."""
    line: int | None = None

    @classmethod
    def of(cls, content: Any) -> "KubernetesObject":
        return cls(content, json.dumps(content, sort_keys=True, ensure_ascii=False))

    @property
    def kind(self) -> str:
        return str(self.content["kind"])

    @property
    def name(self) -> str:
        return str(self.content["metadata"]["name"])

    @property
    def namespace(self) -> str:
        return str(self.content["metadata"].get("namespace") or "")

    @property
    def key(self) -> str:
        return object_key(self.kind, self.namespace, self.name)


def object_key(kind: str, namespace: str, name: str) -> str:
    return "_".join(slug(part) for part in (kind.lower(), namespace, name) if part)


def objects_of(spec: ManifestSpec) -> list[KubernetesObject]:
    """Raises OSError, UnicodeError or yaml.YAMLError for a file that cannot be read."""
    found = _read(Path(spec.file)) if spec.file else map(KubernetesObject.of, spec.objects)
    return [item for document in found for item in _unlisted(document)]


def _read(file: Path) -> list[KubernetesObject]:
    text = file.expanduser().read_text(encoding="utf-8-sig")
    loader = yaml.CSafeLoader(text)
    documents = []
    while loader.check_node():
        node = loader.get_node()
        assert node is not None
        if (content := loader.construct_document(node)) is not None:
            start, end = node.start_mark, node.end_mark
            body = " " * start.column + text[start.index : end.index]
            documents.append(KubernetesObject(content, body, start.line + 1))
    return documents


def _unlisted(document: KubernetesObject) -> list[KubernetesObject]:
    """`kubectl get -o yaml` wraps its objects in a List."""
    if isinstance(document.content, dict) and document.content.get("kind") == "List":
        items = document.content.get("items") or []
        return [KubernetesObject(item, yaml.safe_dump(item), document.line) for item in items]
    return [document]

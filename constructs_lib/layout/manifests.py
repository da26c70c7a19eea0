"""The objects of a manifest that is known at synth time."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from constructs_lib.layout.names import slug
from constructs_lib.spec import ManifestSpec

BUILT_IN_NAMESPACES = {"default", "kube-system", "kube-public", "kube-node-lease"}
MOST_MIB = 16
_DEEPEST = 100
_MOST_VALUES = 2_000_000


@dataclass
class UnreadableManifest(Exception):
    why: str
    fix: str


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
    """Raises `UnreadableManifest`."""
    try:
        found = _read(Path(spec.file)) if spec.file else map(KubernetesObject.of, spec.objects)
        return [item for document in found for item in _unlisted(document)]
    except UnicodeError:
        raise UnreadableManifest("The file is not UTF-8 text.", "Save it as UTF-8.") from None
    except yaml.YAMLError as error:
        # The parser's own words may quote the file, and with it a secret.
        mark = getattr(error, "problem_mark", None)
        place = f" at line {mark.line + 1}, column {mark.column + 1}" if mark else ""
        why = f"The file is not valid YAML{place}."
        raise UnreadableManifest(why, "Correct it. A template must be rendered first.") from None
    except (OSError, RuntimeError):
        fix = "Give its path from the folder of the deployment file."
        raise UnreadableManifest("No file can be read at this path.", fix) from None
    except (TypeError, ValueError, KeyError):
        why = "This holds a value that JSON cannot express."
        raise UnreadableManifest(why, "Use only text, numbers, booleans, lists and maps.") from None


class _Loader(yaml.CSafeLoader):
    """To Kubernetes, `=` and dates are plain text."""


for _tag in ("value", "timestamp"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", lambda _, node: node.value)


def _read(file: Path) -> list[KubernetesObject]:
    file = file.expanduser()
    if not file.is_file():  # Reading a pipe or a device may never end.
        raise FileNotFoundError(file)
    if file.stat().st_size > MOST_MIB * 2**20:
        raise UnreadableManifest(f"The file is over {MOST_MIB} MiB.", "Split it, or use a `url`.")
    text = file.read_text(encoding="utf-8-sig")
    _refuse_unbounded(text)
    loader = _Loader(text)
    documents = []
    while loader.check_node():
        node = loader.get_node()
        assert node is not None
        if (content := loader.construct_document(node)) is not None:
            start, end = node.start_mark, node.end_mark
            body = " " * start.column + text[start.index : end.index]
            documents.append(KubernetesObject(content, body, start.line + 1))
    return documents


def _refuse_unbounded(text: str) -> None:
    """From the parser's events, as building deep nesting crashes libyaml and aliases multiply."""
    values, sizes = 0, {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
            sizes[event.anchor] = _MOST_VALUES  # Until it closes, an alias to it has no end.
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = values - before
        values += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > _DEEPEST or values > _MOST_VALUES:
            why = (
                f"The file nests over {_DEEPEST} deep, or expands to over {_MOST_VALUES:,} values."
            )
            raise UnreadableManifest(why, "Flatten it, or use fewer aliases.")


def _unlisted(document: KubernetesObject) -> list[KubernetesObject]:
    """`kubectl get -o yaml` wraps its objects in a List."""
    content = document.content
    if isinstance(content, dict) and content.get("kind") == "List":
        items = content.get("items") or []
        if isinstance(items, list):
            return [KubernetesObject(item, yaml.safe_dump(item), document.line) for item in items]
    return [document]

"""Reads a synthesized output: `manifest.json` and each `cdk.tf.json`, and no other file."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

from gkesmith.review.values import Json, every, listed


class CannotReview(Exception):
    """One side cannot be read, so nothing can be said about the change."""


class Stack:
    def __init__(self, name: str, document: Json) -> None:
        self.name, self.document = name, document
        self.resources = self._blocks("resource", "")
        # It builds nothing, and only stops the plan when a resource that it lists is removed.
        self.guard = self.resources.pop("terraform_data.deletion_protection", None)
        # What a module holds is out of sight, as with a resource type that was not probed.
        self.resources |= {f"module.{k}": _body(v) for k, v in self.section("module").items()}
        self.data_sources = self._blocks("data", "data.")
        self.providers = {
            f"{name}.{config['alias']}" if "alias" in config else name: _body(config)
            for name, configs in self.section("provider").items()
            for config in listed(configs)
        }

    def section(self, name: str) -> Json:
        blocks = listed(self.document.get(name))
        return {key: value for block in blocks for key, value in _body(block).items()}

    def _blocks(self, section: str, prefix: str) -> dict[str, Json]:
        return {
            f"{prefix}{type_}.{name}": _body(config)
            for type_, named in self.section(section).items()
            for name, config in _body(named).items()
        }

    @cached_property
    def variables(self) -> Json:
        return self.section("variable")

    @cached_property
    def locals(self) -> Json:
        return self.section("locals")

    @property
    def state(self) -> Json:
        """Where the state lies, without the settings that only say how to get there."""
        places = [*every(self.document, "terraform.backend"), *self._cloud()]
        return {
            f"{kind}.{key}": value
            for place in places
            for kind, settings in place.items()
            for key, value in settings.items()
            if not any(word in key for word in ("credentials", "token", "impersonate", "//"))
        }

    @property
    def is_adopted(self) -> bool:
        return bool(self.section("//").get("adopted"))

    def _cloud(self) -> list[Json]:
        return [{"cloud": settings} for settings in every(self.document, "terraform.cloud")]

    def provider_of(self, address: str) -> str:
        return str(self.resources[address].get("provider") or address.partition("_")[0])


def _body(block: Json) -> Json:
    return {key: value for key, value in block.items() if key != "//" and value is not None}


def type_of(address: str) -> str:
    return address.partition(".")[0]


def read_output(folder: Path, spelled: dict[str, str] | None = None) -> dict[str, Stack]:
    """`spelled` swaps texts first, so that the paths of temporary folders are no difference."""

    def read(file: Path) -> Any:
        text = file.read_text(encoding="utf-8")
        for old, new in (spelled or {}).items():
            text = text.replace(json.dumps(old)[1:-1], json.dumps(new)[1:-1])
        return json.loads(text)

    stacks, file = {}, folder / "manifest.json"
    try:
        for name in sorted(read(file)["stacks"].keys()):
            file = folder / "stacks" / name / "cdk.tf.json"
            stacks[name] = Stack(name, read(file))
            if "terraform" not in stacks[name].document:
                raise KeyError("terraform")
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        why = error.strerror if isinstance(error, OSError) else "not the JSON that synth writes"
        raise CannotReview(
            f"{folder} is not a synthesized output ({file}: {why}).\n"
            "  Fix: name a folder that `gkesmith synth --out` or `cdktf synth` wrote."
        ) from error
    return stacks

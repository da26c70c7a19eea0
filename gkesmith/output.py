"""Writes stacks for review: sorted, free of CDKTF's notes, and each file whole or not at all."""

import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

MANIFEST = "manifest.json"
CONFIGURATION = "cdk.tf.json"
SECRETS = "gkesmith-secrets.auto.tfvars.json"


def _replace(file: Path, text: str, mode: int = 0o666) -> None:
    staged = file.with_name(f".{file.name}.{os.getpid()}")
    descriptor = os.open(staged, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode)
    with os.fdopen(descriptor, "wb") as stream:
        stream.write(text.encode())
    staged.replace(file)


def _write_json(file: Path, data: Any, mode: int = 0o666) -> None:
    _replace(file, json.dumps(data, indent=2, sort_keys=True, ensure_ascii=False) + "\n", mode)


def _read_json(file: Path) -> Any:
    return json.loads(file.read_bytes())


def _without_notes(configuration: dict[str, Any]) -> dict[str, Any]:
    """The CDKTF CLI reads only the list of outputs, and fails without the version."""
    for section in ("resource", "data"):
        for of_one_type in configuration.get(section, {}).values():
            for block in of_one_type.values():
                block.pop("//", None)
    for module in configuration.get("module", {}).values():
        module.pop("//", None)
    notes = configuration["//"]
    outputs = _with_a_value(notes.get("outputs", {}), configuration.get("output", {}))
    kept = {"metadata": {"version": notes["metadata"]["version"]}}
    return configuration | {"//": kept | ({"outputs": outputs} if outputs else {})}


def _with_a_value(listed: dict[str, Any], outputs: dict[str, Any]) -> dict[str, Any]:
    """Terraform reports no output that is null, and the CLI crashes if it expects one."""
    return {
        key: _with_a_value(item, outputs) if isinstance(item, dict) else item
        for key, item in listed.items()
        if isinstance(item, dict) or outputs.get(item, {}).get("value") != "${null}"
    }


class Output:
    """Collects stacks. Nothing reaches the output folder before `write`."""

    def __init__(self) -> None:
        self.manifest: dict[str, Any] = {"stacks": {}}
        self.configurations: dict[str, dict[str, Any]] = {}
        self.secrets: dict[str, Mapping[str, str]] = {}
        self._assets: dict[str, Path] = {}

    def collect(self, synthesized: Path) -> None:
        """Take in what an app has written to a folder of its own."""
        manifest = _read_json(synthesized / MANIFEST)
        for name in manifest["stacks"]:
            if name in self.configurations:
                raise FileExistsError(f"Two stacks are named {name}. Rename one of them.")
            folder = synthesized / "stacks" / name
            self.configurations[name] = _without_notes(_read_json(folder / CONFIGURATION))
            self._assets[name] = folder / "assets"
        self.manifest = manifest | {"stacks": self.manifest["stacks"] | manifest["stacks"]}

    def write(self, out: Path, *, keep_others: bool) -> None:
        earlier = {}
        with suppress(FileNotFoundError, ValueError):
            earlier = _read_json(out / MANIFEST).get("stacks", {})
        for name in self.configurations:
            self._write_stack(name, out / "stacks" / name)
        stacks = (earlier if keep_others else {}) | self.manifest["stacks"]
        out.mkdir(parents=True, exist_ok=True)
        _write_json(out / MANIFEST, self.manifest | {"stacks": stacks})
        for name in earlier.keys() - stacks.keys():
            _remove_stack(out / "stacks" / Path(name).name)

    def _write_stack(self, name: str, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        if secrets := self.secrets.get(name):
            # The output may well be committed for review, so it must ignore this by itself.
            _replace(folder / ".gitignore", f"*{SECRETS}*\n")
            _write_json(folder / SECRETS, secrets, 0o600)
        else:
            (folder / SECRETS).unlink(missing_ok=True)
        if self._assets[name].is_dir():
            shutil.copytree(self._assets[name], folder / "assets", dirs_exist_ok=True)
        _write_json(folder / CONFIGURATION, self.configurations[name])


def _remove_stack(folder: Path) -> None:
    """Only what synth wrote. The folder stays, or the CDKTF CLI would crash on deleting it."""
    for name in (CONFIGURATION, SECRETS, ".gitignore"):
        (folder / name).unlink(missing_ok=True)

"""How a user's project installs the very gkesmith that is running. It is not on PyPI."""

import base64
import hashlib
import io
import json
import re
import zipfile
from importlib.metadata import Distribution, distribution
from importlib.resources import files
from pathlib import Path

_PACKAGES = ("gkesmith", "constructs_lib")


def pinned_requirement() -> dict[str, bytes]:
    """`requirements.txt`, and the wheel that it names if gkesmith did not come from git."""
    installed = distribution("gkesmith")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if commit := origin.get("vcs_info", {}).get("commit_id"):
        url = re.sub(r"^(https?://)[^/]*@", r"\1", origin["url"])
        return {"requirements.txt": f"git+{url}@{commit}#egg=gkesmith\n".encode()}
    wheel = f"vendor/gkesmith-{installed.version}-py3-none-any.whl"
    return {"requirements.txt": f"./{wheel}\n".encode(), wheel: _wheel(installed)}


def _wheel(installed: Distribution) -> bytes:
    """Packed again from what is installed, as the original may be gone."""
    info = f"gkesmith-{installed.version}.dist-info"
    members = {
        f"{info}/{name}": text.encode()
        for name in ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE")
        if (text := installed.read_text(name))
    }
    for package in _PACKAGES:
        root = Path(str(files(package)))
        for file in sorted(root.rglob("*")):
            if file.is_file() and "__pycache__" not in file.parts:
                members[file.relative_to(root.parent).as_posix()] = file.read_bytes()
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in members.items()]
    members[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")

from pathlib import Path
from typing import Any

from gkesmith.stacks.kinds.base import Given, Translation
from gkesmith.stacks.kinds.private_cluster.network import public_access
from gkesmith.stacks.kinds.private_cluster.variables import PrivateClusterVariables

_NFS = {
    "disk_size_gb": "nfs_raid_disk_size",
    "root_squash": "nfs_root_squash",
    "sync": "nfs_sync",
    "mode": "nfs_export_mode",
}
_FILESTORE = {
    "tier": "filestore_tier",
    "size_gb": "filestore_size_in_gb",
    "range": "filestore_subnet_cidr",
}
SHARES = {"standard": ("nfs_servers", "nfs"), "ha": ("filestore", "rwx")}


def storage_and_vms(var: Given, zone: Given, translation: Translation) -> dict[str, Any]:
    given: PrivateClusterVariables = var.value
    has_vm = given.create_jump_vm or given.storage_type == "standard"
    ssh_key = _ssh_key(var["ssh_public_key"], translation) if has_vm else None
    sections: dict[str, Any] = {}

    def vm(role: str) -> dict[str, Any]:
        admitted, public = public_access(var, "vm_public_access_cidrs"), f"create_{role}_public_ip"
        # Unless it is asked for, there is no address that no rule would open.
        is_public = bool(admitted.value) if var[public].value is None else var[public].value
        return {
            "machine": var[f"{role}_vm_type"],
            "zone": zone,
            "subnet": "misc",
            "user": var[f"{role}_vm_admin"],
            "ssh_public_key": ssh_key,
            "ssh_from": admitted if is_public else [],
            "public_ip": var[public].becomes(is_public),
        }

    other_storage = f'storage_type is "{given.storage_type}".'
    if given.storage_type == "standard":
        export = {field: var[name] for field, name in _NFS.items()}
        sections["nfs_servers"] = {"nfs": vm("nfs") | export}
    else:
        names = [*_NFS.values(), "nfs_vm_type", "nfs_vm_admin", "create_nfs_public_ip"]
        translation.report_unused(var, names, other_storage)
    if given.storage_type == "ha":
        share = {field: var[name] for field, name in _FILESTORE.items()}
        sections["filestore"] = {"rwx": share | {"share": "volumes", "location": zone}}
    else:
        translation.report_unused(var, _FILESTORE.values(), other_storage)
    if given.create_jump_vm:
        jump = vm("jump")
        if given.storage_type in SHARES:
            key, path = SHARES[given.storage_type][1], var["jump_rwx_filestore_path"]
            jump["mount"] = {"share": key, "path": path, "folders": ["pvs"]}
        sections["jump_hosts"] = {"jump": jump}
    else:
        names = ["jump_vm_type", "jump_vm_admin", "jump_rwx_filestore_path"]
        translation.report_unused(var, names, "create_jump_vm is false.")
    return sections


def _ssh_key(key: Given, translation: Translation) -> Given | None:
    """The variable holds the key's text, or the path of its file."""
    text = (key.value or "").strip()
    fix = "Give the text of a public key, or the path of its .pub file."
    if not text:
        translation.report("ssh-key", key, "A VM needs a key.", fix)
        return None
    if text.startswith(("ssh-", "ecdsa-", "sk-", "-----")) and " " in text:
        return key.becomes(text)
    # Terraform reads such a path from the working directory.
    for folder in (translation.folder, Path()):
        try:
            return key.becomes((folder / Path(text).expanduser()).read_text("utf-8-sig").strip())
        except (OSError, ValueError, RuntimeError):
            continue
    shown = key if len(text) < 200 else key.becomes(None)
    translation.report("ssh-key", shown, "This is no public key, and no readable file.", fix)
    return None

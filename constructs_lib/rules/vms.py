"""VMs"""

from constructs_lib.layout.services import VmLayout
from constructs_lib.rules.paths import At
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import each_vm
from constructs_lib.rules.syntax import fits
from constructs_lib.spec import JumpHostSpec
from constructs_lib.spec.vms import IAP_RANGE

_PUBLIC_KEY = r"(ssh|ecdsa|sk)-[-\w@.]+ +AAAA[A-Za-z0-9+/]+=*( [^\r\n]*)?"
_ONE_LINE = r"[^\x00-\x1f]+"


@rule(each_vm, required=True, conceals=True)
def ssh_key(at: At, vm: VmLayout) -> Findings:
    """`ssh_public_key` is one OpenSSH public key."""
    key = vm.spec.ssh_public_key
    if key and not fits(_PUBLIC_KEY, key.strip()):
        fix = "Give the one line of the key's `.pub` file."
        yield at / "ssh_public_key", "This is not the text of an OpenSSH public key.", fix


@rule(each_vm, required=True)
def login(at: At, vm: VmLayout) -> Findings:
    """A VM's user is a Linux login."""
    if not fits(r"[a-z_][-a-z0-9_.]{0,31}", vm.spec.user):
        fix = "Use at most 32 lower-case letters, digits, `-`, `_` and `.`, with a letter first."
        yield at / "user", "This is no Linux login.", fix


@rule(each_vm, required=True)
def mount_path(at: At, vm: VmLayout) -> Findings:
    """A mount point is an absolute path on one line, and its folders stay inside the share."""
    if not (isinstance(vm.spec, JumpHostSpec) and (mount := vm.spec.mount)):
        return
    if not fits(f"/{_ONE_LINE}", mount.path):
        why = "A mount point is an absolute path on one line, other than `/`."
        yield at / "mount" / "path", why, "Write it like /mnt/share."
    for item, folder in (at / "mount" / "folders").each(mount.folders):
        if not fits(_ONE_LINE, folder) or folder.startswith("/") or ".." in folder.split("/"):
            yield item, "A folder is a path inside the share, on one line.", "Write it like pvs."


@rule(each_vm, warns=True)
def unreachable_address(at: At, vm: VmLayout) -> Findings:
    """A VM with a public address admits SSH from somewhere on the internet."""
    if vm.spec.public_ip and set(vm.spec.ssh_from) <= {IAP_RANGE}:
        why = "The VM gets a public address that no firewall rule opens."
        yield at / "public_ip", why, "List the ranges that may use SSH, or do without the address."


@rule(each_vm, warns=True)
def vm_image(at: At, vm: VmLayout) -> Findings:
    """A VM runs Ubuntu, for which its set-up is written."""
    if "ubuntu" not in vm.spec.image:
        why = "The VM's set-up is written for Ubuntu, and this name does not say that it is."
        yield (
            at / "image",
            why,
            "Use ubuntu-os-cloud/ubuntu-2404-lts-amd64, or an image built on it.",
        )

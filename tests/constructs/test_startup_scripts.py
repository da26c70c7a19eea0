"""The VMs' scripts, run by bash with every system command replaced by one that only takes notes."""

import re
import subprocess

import pytest

COMMANDS = """dpkg apt-get vgchange vgcreate lvcreate mkfs.ext4 pvresize lvextend mount chown chmod
sysctl systemctl"""


def boot(script, root, prelude):
    script = script.replace("$${", "${")
    script = re.sub(r"/(etc|dev/disk|export|mnt)\b", rf"{root}/\1", script)
    (root / "etc").mkdir()
    (root / "etc/fstab").touch()
    notes = "".join(f'{name}() {{ echo "{name} $*" >&3; }}\n' for name in COMMANDS.split())
    program = f"exec 3>&1\n{notes}{prelude}\n{script}"
    return subprocess.run(["bash", "-c", program], capture_output=True, text=True, timeout=20)


def script_of(stack, name):
    return stack["resource"]["google_compute_instance"][name]["metadata"]["startup-script"]


@pytest.mark.parametrize(
    ("has_volume", "blkid_status", "formats", "serves"),
    [(False, 2, True, True), (True, 0, False, True), (False, 0, False, False)],
    ids=["blank disks", "a replaced VM", "foreign data"],
)
def test_the_nfs_server_formats_only_blank_disks(
    synth, tmp_path, has_volume, blkid_status, formats, serves
):
    script = script_of(synth(clusters={"main": {}}, nfs_servers={"nfs": {}}), "nfs_nfs")
    devices = tmp_path / "dev/disk/by-id"
    devices.mkdir(parents=True)
    for number in range(4):
        (devices / f"google-demo-nfs-server-disk-{number}").touch()
    prelude = f"""lvs() {{ {str(has_volume).lower()}; }}; blkid() {{ return {blkid_status}; }}
    mountpoint() {{ false; }}"""
    result = boot(script, tmp_path, prelude)
    assert ("mkfs.ext4" in result.stdout, "vgcreate" in result.stdout) == (formats, formats)
    assert (result.returncode == 0, "systemctl restart" in result.stdout) == (serves, serves)
    if serves:
        assert "(rw,sync,root_squash," in (tmp_path / "etc/exports").read_text()


def test_a_mount_path_stays_one_word_to_the_shell(synth, tmp_path):
    mount = {"share": "files", "path": "/mnt/it's $(id) ${HOME}", "folders": ["a b"]}
    stack = synth(filestore={"files": {}}, jump_hosts={"jump": {"mount": mount}})
    result = boot(script_of(stack, "jump_jump"), tmp_path, "mountpoint() { true; }")
    assert result.returncode == 0
    assert (tmp_path / "mnt/it's $(id) ${HOME}/a b").is_dir()

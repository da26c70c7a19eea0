"""Strings that Terraform could take for templates, sent through every free-text field and key."""

import json
import shlex
from pathlib import Path
from random import Random

import pytest
import yaml

from tests.conftest import synth_spec
from tests.rig import local_cloud
from tests.rules.specs import PUBLIC_KEY, platform

pytestmark = pytest.mark.slow

PIECES = [
    *("${", "%{", "$${", "%%{", "${a}", "%{if a}", "${~", "$", "%", "{", "}", '"', "'", "\\"),
    *("\\n", "\\u0041", "\n", "\t", " ", "é", "日本", "🚀", "a", ".", "//", "#", ": ", "camelCase"),
]
_random = Random(1)
TEXTS = [
    *(piece for piece in PIECES if piece.strip()),
    *("a$", "$$${a}", "${a}$", "\\${a}", '"${a}"', "${a\n}"),
    *("".join(_random.choices(PIECES, k=5)) + f"{n}{_random.choice(PIECES)}" for n in range(40)),
]
ALL = "".join(PIECES) + "$"
ONE_LINE = ALL.replace("\n", "").replace("\t", "")
NO_SPACE = "${a}$${b}%{c}%%{d}\"'é$"
"""For Git references and URLs, which allow fewer signs."""
VALUES = {f"k{n}": text for n, text in enumerate(TEXTS)}
BOTH = {text: text for text in TEXTS}
DATABASES = [text.strip() for text in TEXTS[-20:]]  # The spec trims a list of words.
FOLDERS = [f"f{text}" for text in TEXTS if text.isprintable() and ".." not in text]


def thing(name):
    return {"apiVersion": "v1", "kind": "Thing", "metadata": {"name": name}, "spec": BOTH}


def described(folder, cloud):
    file = folder / "${a}.yaml"
    file.write_text(yaml.safe_dump(thing("file"), allow_unicode=True), encoding="utf-8")
    url = f"https://example.com/{NO_SPACE.replace('%', '')}"
    sha256 = cloud.serve(url, yaml.safe_dump(thing("url")))
    release = cloud.serve("https://example.com/release", yaml.safe_dump(thing("release")))
    sync = {"repo": f"https://example.com/{NO_SPACE}", "dir": ALL}
    sync |= {"branch": NO_SPACE, "revision": NO_SPACE}
    main = {
        "authorized_networks": [{"range": "203.0.113.0/24", "name": text} for text in TEXTS[:50]],
        "pools": {"p": {"metadata": VALUES}},
        "kubeconfig": {"file": ALL.replace("//", "/")},
        "jobs": {"j": {"image": "app", "command": TEXTS, "args": TEXTS, "env": VALUES}},
        "build_info": {"data": VALUES},
        "config_sync": sync,
    }
    edge = {
        "kubeconfig": str(folder / ONE_LINE.replace("/", "")),
        "context": ALL,
        "manifests": {
            "inline": {"objects": [thing("inline"), thing(ONE_LINE)]},
            "file": {"file": str(file)},
            "url": {"url": url, "sha256": sha256},
        },
        "config_sync": sync
        | {
            "release": {
                "url": "https://example.com/release",
                "sha256": release,
                "cluster_name": ALL,
            }
        },
    }
    # The plan only succeeds if the provider finds this file, and this context in it.
    kubeconfig = yaml.safe_load(Path(cloud.env["KUBECONFIG"]).read_text())
    kubeconfig["contexts"][0]["name"] = ALL
    Path(edge["kubeconfig"]).write_text(json.dumps(kubeconfig, ensure_ascii=False), "utf-8")
    mount = {"share": "fs", "path": f"/{ONE_LINE}", "folders": FOLDERS}
    return platform(
        clusters={"main": main},
        existing_clusters={"edge": edge},
        accounts={f"a{n}": {"display_name": text} for n, text in enumerate(TEXTS)},
        postgres={"db": {"flags": VALUES, "databases": DATABASES, "user": NO_SPACE}},
        filestore={"fs": {}},
        jump_hosts={"j": {"ssh_public_key": f"{PUBLIC_KEY} {ONE_LINE}", "mount": mount}},
        outputs=OUTPUTS,
    )


# Besides text, names and empty values that CDKTF could treat in its own way.
OUTPUTS = {"list": TEXTS, "map": BOTH, "one": ALL, "backend": "a", "Default": "a", "count": "a"}
OUTPUTS |= {"empty-map": {}, "empty-list": [], "empty": "", "nested": {"a": {}, "b": [{}]}}


def test_terraform_plans_every_text_back_unchanged(tmp_path):
    with local_cloud() as cloud:
        synth_spec(described(tmp_path, cloud), tmp_path / "out")
        terraform = cloud.terraform(tmp_path / "out/stacks/test")
        # The jump host's script holds the share's address, so a plan only shows it after this.
        terraform.apply("-target=google_filestore_instance.fs")
        plan = terraform.plan()["planned_values"]

    def planned(kind):
        return [one["values"] for one in plan["root_module"]["resources"] if one["type"] == kind]

    def pairs(items):
        return {item["name"]: item["value"] for item in items}

    assert {name: output["value"] for name, output in plan["outputs"].items()} == OUTPUTS
    assert {one["display_name"] for one in planned("google_service_account")} >= set(TEXTS)

    [cluster], [pool] = planned("google_container_cluster"), planned("google_container_node_pool")
    networks = cluster["master_authorized_networks_config"][0]["cidr_blocks"]
    assert {network["display_name"] for network in networks} == set(TEXTS[:50])
    assert pool["node_config"][0]["metadata"].items() >= VALUES.items()
    [file] = planned("local_file")
    assert file["filename"] == f"../../../{ALL.replace('//', '/')}"

    [server], [user] = planned("google_sql_database_instance"), planned("google_sql_user")
    assert pairs(server["settings"][0]["database_flags"]) == VALUES
    assert user["name"] == NO_SPACE
    assert {database["name"] for database in planned("google_sql_database")} == set(DATABASES)

    [vm] = planned("google_compute_instance")
    assert vm["metadata"]["ssh-keys"] == f"ops:{PUBLIC_KEY} {ONE_LINE}"
    script = vm["metadata"]["startup-script"].split("\n")
    assert f"mount_point={shlex.quote('/' + ONE_LINE)}" in script
    assert f"folders=({shlex.join(FOLDERS)})" in script

    [job], [build_info] = planned("kubernetes_job"), planned("kubernetes_config_map")
    [container] = job["spec"][0]["template"][0]["spec"][0]["container"]
    assert (container["command"], container["args"]) == (TEXTS, TEXTS)
    assert pairs(container["env"]) == VALUES
    assert build_info["data"].items() >= VALUES.items()

    bodies = [yaml.safe_load(one["yaml_body"]) for one in planned("kubectl_manifest")]
    objects = {body["metadata"]["name"]: body for body in bodies}
    for name in ("inline", ONE_LINE, "file", "url"):
        assert objects[name] == thing(name)
    assert objects["reconciler-manager"]["data"] == {"CLUSTER_NAME": ALL}

    expected = [f"https://example.com/{NO_SPACE}", NO_SPACE, NO_SPACE, ALL]
    git = objects["root-sync"]["spec"]["git"]
    assert [git[key] for key in ("repo", "branch", "revision", "dir")] == expected
    [member] = planned("google_gke_hub_feature_membership")
    [git] = member["configmanagement"][0]["config_sync"][0]["git"]
    assert [git[key] for key in ("sync_repo", "sync_branch", "sync_rev", "policy_dir")] == expected


def test_the_state_prefix_is_not_escaped_as_a_backend_has_no_templates(synth):
    stack = synth(state_bucket="state", state_prefix="${a}", clusters={"main": {}})
    assert stack["terraform"]["backend"]["gcs"]["prefix"] == "${a}/test"

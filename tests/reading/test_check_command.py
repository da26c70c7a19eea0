import json
import subprocess
import sys

import pytest

from gkesmith.cli import main
from tests.reading.support import CLUSTER, PRIVATE

WRONG = CLUSTER + "    channel: 100%\n"


def test_success_prints_what_is_asked_for(write, capsys):
    write("deployments/local.yaml", CLUSTER + "    pools: {web: {nodes: 2}}\n")
    write("deployments/shared.yaml", CLUSTER + "state_bucket: acme-state\n")
    assert main(["check"]) == 0
    local, shared = capsys.readouterr().out.split("deployments/shared.yaml: ok")
    assert "6 nodes" in local
    assert "State is a local file" in local
    assert "State" not in shared


def test_success_does_not_vouch_for_overrides(write, capsys):
    write("deployments/plain.yaml", CLUSTER)
    write("deployments/raw.yaml", CLUSTER + "overrides: {google_compute_network.x: {mtu: 1500}}\n")
    assert main(["check"]) == 0
    plain, raw = capsys.readouterr().out.split("deployments/raw.yaml: ok")
    assert "Not checked: `overrides`" in raw
    assert "overrides" not in plain


def test_a_warning_does_not_fail(write, capsys):
    assert main(["check", str(write("a.tfvars", PRIVATE)), "--kind", "private-cluster"]) == 0
    assert "warning: kubernetes_version" in capsys.readouterr().err


def test_text(write, capsys):
    assert main(["check", str(write("a.yaml", WRONG))]) == 1
    out, err = capsys.readouterr()
    assert not out
    assert err.startswith("a.yaml:6: error: clusters.main.channel = 100% [invalid-value]\n")
    assert err.endswith("\n1 error.\n")


def test_json(write, capsys):
    assert main(["check", str(write("a.yaml", WRONG)), "--format", "json"]) == 1
    report = json.loads(capsys.readouterr().out)
    (problem,) = report["problems"]
    assert (report["ok"], problem["file"], problem["line"]) == (False, "a.yaml", 6)
    assert (problem["field"], problem["value"]) == ("clusters.main.channel", "100%")


def test_github(write, capsys):
    assert main(["check", str(write("x,y/a.yaml", WRONG)), "--format", "github"]) == 1
    (line,) = capsys.readouterr().out.splitlines()
    heading = "::error file=x%2Cy/a.yaml,line=6,title=invalid-value::"
    assert line.startswith(f"{heading}clusters.main.channel = 100%25%0A")


def test_an_unknown_kind_is_wrong_usage():
    with pytest.raises(SystemExit, match="2"):
        main(["check", "--kind", "private"])


@pytest.mark.slow
def test_check_loads_no_cdktf(write):
    write("deployments/a.yaml", CLUSTER)
    write("deployments/private-cluster/b.tfvars", PRIVATE)
    command = [sys.executable, "-X", "importtime", "-m", "gkesmith", "check"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "pydantic" in imports
    assert "jsii" not in imports

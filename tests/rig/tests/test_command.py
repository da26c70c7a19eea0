import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.rig import offline_environment

RIG = [sys.executable, "-m", "tests.rig"]
ROOT = Path(__file__).parents[3]
pytestmark = pytest.mark.slow


def rig(*arguments):
    return subprocess.run([*RIG, *arguments], cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["--", "sh", "-c", "exit 7"], 7),
        (["--", "no-such-program"], 127),
        (["--existing", "no-such-file.json", "--", "true"], 2),
    ],
)
def test_exit_status(arguments, status):
    assert rig(*arguments).returncode == status


def test_a_signal_ends_the_command_and_cleans_up():
    script = "sleep 600 & echo $LOCAL_CLOUD_DIR; wait"
    with subprocess.Popen(
        [*RIG, "--", "sh", "-c", script], cwd=ROOT, stdout=subprocess.PIPE, text=True
    ) as process:
        folder = Path(process.stdout.readline().strip())
        assert folder.is_dir()
        process.terminate()
        process.communicate(timeout=60)  # returns only once `sleep` has let go of the pipe
    assert process.returncode == 128 + signal.SIGTERM
    assert not folder.exists()


def test_real_credentials_are_not_inherited(monkeypatch):
    for name in ("GOOGLE_CREDENTIALS", "KUBE_CONFIG_PATH", "TF_VAR_git_token"):
        monkeypatch.setenv(name, "mine")
    with offline_environment() as env:
        assert [name for name, value in env.items() if value == "mine"] == ["TF_VAR_git_token"]


def test_cdktf_deploys_with_no_step_before_it(tmp_path):
    stack = {
        "terraform": {
            "required_providers": {"google": {"source": "hashicorp/google", "version": ">= 6.49"}}
        },
        "data": {"google_project": {"this": {"project_id": "demo-project"}}},
        "output": {"number": {"value": "${data.google_project.this.number}"}},
    }
    app = f"""
import cdktf
app = cdktf.App()
stack = cdktf.TerraformStack(app, "demo")
for key, value in {stack!r}.items():
    stack.add_override(key, value)
app.synth()
"""
    (tmp_path / "main.py").write_text(app)
    config = {
        "language": "python",
        "app": "python main.py",
        "projectId": "demo",
        "sendCrashReports": "false",
    }
    (tmp_path / "cdktf.json").write_text(json.dumps(config))
    result = rig("--", "sh", "-c", 'cd "$0" && cdktf deploy --auto-approve', str(tmp_path))
    assert result.returncode == 0, result.stdout + result.stderr
    assert "123456789012" in result.stdout

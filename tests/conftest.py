import json
from pathlib import Path

import pytest

from constructs_lib.spec import PlatformSpec

ROOT = Path(__file__).parent.parent
EXAMPLES = sorted(file for file in (ROOT / "deployments").rglob("*.*") if file.is_file())
# `cdktf synth` then calls neither HashiCorp nor Terraform.
OFFLINE_CLI = {
    "CHECKPOINT_DISABLE": "1",
    "DISABLE_VERSION_CHECK": "1",
    "TERRAFORM_BINARY_NAME": "true",
}


def synth_spec(spec, out):
    """The Terraform JSON of a platform spec, as `gkesmith synth` writes it to `out`."""
    # Not at the top: tests that need no CDKTF should not start Node.
    from gkesmith.stacks.platform import PlatformStack
    from gkesmith.synthesis import synthesize

    synthesize([], out, [lambda app: PlatformStack(app, "test", spec)])
    return json.loads((out / "stacks/test/cdk.tf.json").read_text())


@pytest.fixture
def synth(tmp_path):
    """Synthesize a platform with these fields, in a project and region that it need not name."""

    def run(**fields):
        defaults = {"project": "acme-prod", "region": "us-central1", "name": "demo"}
        return synth_spec(PlatformSpec.model_validate(defaults | fields), tmp_path / "out")

    return run


def _failed_if_skipped(report):
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"No test may be skipped: {report.longrepr}"
        vars(report).pop("wasxfail", None)
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))

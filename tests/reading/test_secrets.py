import pytest

from constructs_lib.problems import Problem
from gkesmith.cli import main
from gkesmith.reading import load
from tests.reading.support import CLUSTER, PRIVATE

TFVARS = "private-cluster/shop.tfvars"
SERVER = PRIVATE + "postgres_servers = { default = { %s } }\n"
SYNC = (
    "google_project_id: acme-prod\ncluster_id: projects/acme-prod/locations/us-east1/clusters/a\n"
)
REPO = SYNC + "acm_root_repo: https://example.com/a.git\n"


@pytest.mark.parametrize("form", ["text", "json", "github"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        (TFVARS, SERVER % 'administrator_pasword = "hunter2"'),
        (TFVARS, SERVER % 'administrator_password = ["hunter2"]'),
        (TFVARS, SERVER % "administrator_password = hunter2"),
        (TFVARS, SERVER % 'administrator_password = "hunter2'),
        (TFVARS, SERVER % 'administrator_password = "${hunter2}"'),
        (TFVARS, SERVER % 'administrator_password = "<hunter2>"'),
        (TFVARS, PRIVATE + 'postgres_servers = [{ administrator_password = "hunter2" }]\n'),
        (TFVARS + ".json", '{"administrator_password": hunter2}'),
        ("config-sync/a.yaml", REPO + "scm_token_user: [hunter2]\n"),
        ("config-sync/a.yaml", REPO + "scm_token_token: *hunter2\n"),
        ("config-sync/a.yaml", REPO + "scm_token_token: !hunter2\n"),
        ("config-sync/a.yaml", REPO + "scm_token_token: @hunter2\n"),
        ("config-sync/a.yaml", SYNC + "acm_root_repo: https://me:hunter2@<host>/a.git\n"),
        ("config-sync/a.yaml", SYNC + "acm_root_repo: [https://hunter2@example.com/a.git]\n"),
        ("config-sync/a.yaml", SYNC + "acm_root_repo: https://<host>/a?token=hunter2\n"),
        ("shop.yaml", CLUSTER + "postgres: {a: {password:hunter2}}\n"),
        ("shop.yaml", CLUSTER + "postgres:\n  a:\n    password:hunter2\n"),
        ("shop.yaml", CLUSTER + "postgres: {a: {password_variable: hunter2!}}\n"),
    ],
)
def test_no_message_holds_a_secret(write, capsys, name, text, form):
    assert main(["check", str(write(name, text)), "--format", form]) == 1
    assert "hunter2" not in "".join(capsys.readouterr())


def test_a_private_key_named_by_mistake_is_not_shown(write, capsys):
    write("id", "-----BEGIN OPENSSH PRIVATE KEY-----\nhunter2\n")
    text = PRIVATE.partition("ssh_public_key")[0] + 'ssh_public_key = "id"\n'
    assert main(["check", str(write(TFVARS, text))]) == 1
    assert "hunter2" not in capsys.readouterr().err


def test_a_password_reaches_only_the_secrets(write):
    (deployment,) = load([write(TFVARS, SERVER % 'administrator_password = "hunter2"')])
    assert list(deployment.secrets.values()) == ["hunter2"]
    assert "hunter2" not in repr(deployment)


def test_a_problem_from_python_hides_a_urls_login():
    url = "socks5://me:hun/ter2@proxy:1080"
    problem = Problem("url", ("proxy_url",), url, f"{url} is closed.", "Open it.")
    assert str(problem).count("socks5://***@proxy:1080") == 2

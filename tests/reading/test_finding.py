from pathlib import Path

import pytest

from gkesmith.reading import load
from tests.reading.support import CLUSTER, PRIVATE, error_of, errors_of

NAMESPACE = "apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n"


def test_everything_under_deployments(write):
    write("deployments/Web_EU.prod.yml", CLUSTER)
    write("deployments/private-cluster/shop.auto.tfvars", PRIVATE)
    for other in (
        "README.md",
        "id.pub",
        ".a.yaml",
        ".git/b.yaml",
        "manifests/c.yaml",
        "adopted/d.yaml",
    ):
        write(f"deployments/{other}", "[")
    assert [(one.name, one.kind, one.platform.name) for one in load([])] == [
        ("Web_EU.prod", None, "web-eu-prod"),
        ("shop", "private-cluster", "shop"),
    ]


def test_a_kinds_folder_and_a_file_in_it_are_one_deployment(write):
    file = write("private-cluster/shop.tfvars", PRIVATE)
    assert [one.kind for one in load([file.parent, file.absolute()])] == ["private-cluster"]


@pytest.mark.parametrize("manifest", ["shop-objects.yaml", "k8s/objects.yaml"])
def test_a_manifest_is_relative_to_its_deployment_and_is_none_itself(write, manifest):
    write("deployments/shop.yaml", CLUSTER + f"    manifests: {{app: {{file: {manifest}}}}}\n")
    file = write(f"deployments/{manifest}", NAMESPACE)
    (deployment,) = load([])
    assert Path(deployment.platform.clusters["main"].manifests["app"].file) == file


def test_a_broken_deployment_still_claims_its_manifest(write):
    write("deployments/shop.yaml", CLUSTER + "    manifests: {app: {file: a.yaml}}\nregoin: x\n")
    write("deployments/a.yaml", NAMESPACE)
    assert error_of().field == "regoin"


def test_an_unknown_folder_names_the_nearest_kind(write):
    write("deployments/private_clusters/shop.tfvars", PRIVATE)
    assert "`private-cluster`" in error_of().fix


def test_tfvars_need_a_kind(write):
    file = write("shop.tfvars", PRIVATE)
    assert "--kind" in error_of(file).fix
    assert load([file], "private-cluster")[0].platform.project == "acme-prod"


def test_two_files_with_one_stack_name(write):
    problem = error_of(write("a/shop.yaml", CLUSTER), write("b/Shop.yml", CLUSTER))
    assert problem.rule == "duplicate-stack"
    assert "b/Shop.yml" in problem.why


@pytest.mark.parametrize("name", ["shop copy.yaml", "...yaml", "café.yaml"])
def test_a_name_that_no_stack_can_have(write, name):
    assert error_of(write(name, CLUSTER + "name: shop\n")).rule == "stack-name"


def test_no_deployment(write):
    assert error_of().rule == "no-deployment"
    write("deployments/README.md", "")
    assert error_of().rule == "no-deployment"
    assert error_of(write("shop.yaml", CLUSTER), Path("deployments")).rule == "no-deployment"


def test_the_problems_of_all_files_come_together(write):
    files = [write("c.yaml", ""), write("b.txt", CLUSTER), Path("a.yaml"), write("d.yaml", CLUSTER)]
    assert [(problem.file, problem.rule) for problem in errors_of(*files)] == [
        ("a.yaml", "file-unreadable"),
        ("b.txt", "file-name"),
        ("c.yaml", "empty-file"),
    ]

from pathlib import Path

import pytest

from constructs_lib.problems import Refused
from gkesmith.reading import formats, load

ROOT = Path(__file__).parents[2]
HEAD = "project: acme-prod\nregion: us-central1\n"
CLUSTER = HEAD + "clusters:\n  main:\n    authorized_networks: [203.0.113.0/24]\n"
PRIVATE = (
    'prefix = "shop"\nproject = "acme-prod"\nlocation = "us-central1-b"\n'
    'default_public_access_cidrs = ["203.0.113.0/24"]\n'
    'ssh_public_key = "ssh-ed25519 '
    'AAAAC3NzaC1lZDI1NTE5AAAAIA5hXboxNwea40jOhP7z+7SYuZhFqdBjlIbexn1JWdG3"\n'
)


def platform_of(file, kind=None):
    (deployment,) = load([file], kind)
    return deployment.platform


def errors_of(*files, kind=None):
    with pytest.raises(Refused) as refusal:
        load(files, kind)
    return [problem for problem in refusal.value.problems if problem.severity == "error"]


def error_of(*files, kind=None):
    (problem,) = errors_of(*files, kind=kind)
    return problem


def values_of(file):
    problems = []
    values = formats.read(file, problems).plain()
    assert problems == []
    return values


def faults_of(file):
    problems = []
    try:
        formats.read(file, problems)
    except Refused as refusal:
        problems += refusal.problems
    return problems

import pytest

from constructs_lib.rules.demand import pod_block, summary
from tests.rules.specs import platform


@pytest.mark.parametrize(
    ("pods", "addresses"), [(8, 16), (9, 32), (32, 64), (110, 256), (128, 256), (256, 512)]
)
def test_a_node_takes_a_block_for_twice_its_pods(pods, addresses):
    assert pod_block(pods) == addresses


def test_zones_are_multiplied_in():
    spec = platform("""clusters: {main: {
        ranges: {nodes: 10.200.0.0/24, pods: 10.201.0.0/16},
        pools: {train: {machine: a3-megagpu-8g, zones: [us-central1-a, us-central1-c],
                        nodes: {min: 1, max: 4}, max_pods: 32}}}}""")
    assert summary(spec) == [
        "cluster shop-main in us-central1: 5 to 17 nodes, 16 to 64 nvidia-h100-mega-80gb GPUs",
        "  pool train: 2 to 8 a3-megagpu-8g nodes in 2 zones",
        "  pool system: 3 to 9 e2-standard-4 nodes in 3 zones",
        "pod range 10.201.0.0/16: 2,816 of 65,536 addresses at peak, 62,720 free",
        "node range 10.200.0.0/24: 21 of 256 addresses at peak, 235 free",
    ]


def test_nothing_is_claimed_of_what_is_not_known_offline():
    spec = platform("""network: {name: corp, existing: true, subnets: {s: {existing: true}}},
        clusters: {auto: {autopilot: true}, main: {subnet: s, location: us-central1-a}}""")
    assert summary(spec) == [
        "cluster shop-main in us-central1-a: 1 to 3 nodes",
        "  pool system: 1 to 3 e2-standard-4 nodes in 1 zone",
        "cluster shop-auto in us-central1: Autopilot, so nodes follow the pods",
    ]

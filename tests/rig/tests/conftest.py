import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.rig import local_cloud
from tests.rig.environment import TOKEN

PROJECT = "projects/acme-prod"
APIS = ("container", "file", "gkehub", "iam", "servicenetworking", "sqladmin")
PREFIXES = {"compute": "compute/v1", "sqladmin": "sql/v1beta4"}


class Refused(Exception):
    pass


def send(cloud, method, url_path, body=None, token=TOKEN):
    data = None if body is None else json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {token}"}
    request = Request(f"{cloud.url}/{url_path}", data, headers, method=method)
    try:
        with build_opener(ProxyHandler({})).open(request) as response:
            return response.read().decode()
    except HTTPError as error:
        with error:
            raise Refused(f"{error.code} {error.read().decode()}") from None


@pytest.fixture
def cloud():
    enabled = {f"{PROJECT}/services/{api}.googleapis.com": {} for api in APIS}
    with local_cloud(enabled) as cloud:
        yield cloud


@pytest.fixture
def google(cloud):
    """Calls an API, as in `google("POST compute global/networks", name="main")`."""

    def call(request, **body):
        method, api, path = request.split()
        path = (
            path
            if api == "servicenetworking"
            else f"{PROJECT}{'' if path[0] == ':' else '/'}{path}"
        )
        return json.loads(
            send(cloud, method, f"{api}/{PREFIXES.get(api, 'v1')}/{path}", body or None)
        )

    return call

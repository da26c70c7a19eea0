"""The local cloud, as tests see it."""

import hashlib
import json
from contextlib import closing, contextmanager
from copy import deepcopy
from functools import partial
from pathlib import Path

from .downloads import stand_ins
from .environment import endpoint_variables, offline_environment
from .google import sql
from .google.api import GoogleApi
from .google.assumed import with_assumed_accounts
from .google.calls import segment
from .handler import CloudHandler
from .kubernetes.clusters import Clusters
from .loopback import serving
from .terraform import Terraform

# The provider holds API and IAM calls for three seconds to batch them. No variable sets that.
QUICK_BATCHES = {"provider": {"google": {"batching": {"send_after": "0.1s"}}}}


class LocalCloud:
    def __init__(self, env, url, google, downloads):
        self.env, self.url = env, url
        self._google, self._downloads = google, downloads
        self._existing = set(google.state.objects)

    @property
    def objects(self):
        """A copy of all that exists, keyed by API path."""
        with self._google.lock:
            return deepcopy(self._google.state.objects)

    @property
    def calls(self):
        """Every call to Google's APIs so far, in order."""
        return list(self._google.calls)

    def created(self):
        """The paths of what was made since the start and still exists, enabled APIs aside."""
        return sorted(p for p in set(self.objects) - self._existing if not segment(p, "services"))

    def fail_once(self, method, path="*"):
        """Refuse the next call that matches these two glob patterns."""
        self._google.planned_failures.append((method, path))

    def grow_database_disks(self):
        """Enlarge each database disk that may grow by itself, as use would."""
        with self._google.lock:
            sql.grow_disks(self._google.state)

    def kubernetes(self, cluster=None):
        """A client of the GKE cluster with this name or path, or else of the one outside GKE."""
        clusters = self._google.state.clusters
        if cluster is None:
            return clusters.outside_gke.control_plane.start()
        (gateway,) = (
            each for path, each in clusters.gke.items() if f"/{path}".endswith(f"/{cluster}")
        )
        return gateway.control_plane.start()

    def serve(self, url, text):
        """Offer a file on the mirror in place of this https URL. Returns its sha256."""
        self._downloads[url] = text.encode()
        return hashlib.sha256(self._downloads[url]).hexdigest()

    def terraform(self, folder, **choices):
        """A runner for the folder, already initialized."""
        Path(folder, "rig_override.tf.json").write_text(json.dumps(QUICK_BATCHES))
        return Terraform(folder, self.env, **choices).init()


@contextmanager
def local_cloud(existing=None):
    """Start a cloud that holds `existing`: API objects by path, or a JSON file of them."""
    if isinstance(existing, str | Path):
        existing = json.loads(Path(existing).read_text())
    downloads = stand_ins()
    checksums = {url: hashlib.sha256(content).hexdigest() for url, content in downloads.items()}
    with offline_environment() as offline, closing(Clusters(offline)) as clusters:
        google = GoogleApi(clusters, with_assumed_accounts(existing or {}))
        with serving(partial(CloudHandler, google, downloads)) as host:
            url = f"http://{host}"
            env = {
                **offline,
                **endpoint_variables(url),
                "SSL_CERT_FILE": str(clusters.certificates.ca),  # a DNS endpoint comes with no CA
                "TF_VAR_api_wait": "0s",
                "TF_VAR_teardown_wait": "0s",
                "TF_VAR_manifest_mirror": f"{url}/downloads",
                "TF_VAR_manifest_checksums": json.dumps(checksums),
            }
            yield LocalCloud(env, url, google, downloads)

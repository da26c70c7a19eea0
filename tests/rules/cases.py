# ruff: noqa: E501
"""One row for each way to trip a rule: the field that it reports, a platform with a hole `<>`,
the value that trips the rule there, and the value of the valid twin."""

from dataclasses import dataclass
from pathlib import Path

from tests.rules.specs import CLUSTER_ID, MEMBERSHIP, PUBLIC_KEY, SHA256


@dataclass(frozen=True)
class Case:
    rule: str
    field: str
    text: str
    value: str
    twin_value: str

    def filled(self, value):
        return self.text.replace("<>", value)

    @property
    def bad(self):
        return self.filled(self.value)

    @property
    def good(self):
        return self.filled(self.twin_value)


def within(template, prefix):
    """A maker of cases inside one part of the platform."""

    def case(rule, field, text, bad, good, beside=""):
        path = field[1:] if field.startswith("/") else f"{prefix}.{field}".strip(".")
        return Case(rule, path, f"{template % text}, {beside}", str(bad), str(good))

    return case


top = within("%s", "")
cluster = within("clusters: {main: {%s}}", "clusters.main")
# The pool `base` runs the system's pods, whatever becomes of `p`.
pool = within("clusters: {main: {pools: {base: {}, p: {%s}}}}", "clusters.main.pools.p")
job = within("clusters: {main: {jobs: {j: {image: app, %s}}}}", "clusters.main.jobs.j")
manifest = within("clusters: {main: {manifests: {m: {%s}}}}", "clusters.main.manifests.m")
sync = within("clusters: {main: {config_sync: {%s}}}", "clusters.main.config_sync")
existing = within("existing_clusters: {edge: {%s}}", "existing_clusters.edge")
network = within("network: {%s}", "network")
firewall = within("network: {firewall: {f: {%s}}}", "network.firewall.f")
postgres = within("postgres: {db: {%s}}", "postgres.db")
share = within("filestore: {fs: {%s}}", "filestore.fs")
jump = within("jump_hosts: {j: {%s}}", "jump_hosts.j")
nfs = within("nfs_servers: {n: {%s}}", "nfs_servers.n")

JSON_FILE = Path(__file__).parent / "not-a-key.json"
ZONE = "zones: [us-central1-b]"
MEGA = f"machine: a3-megagpu-8g, {ZONE}"
HIGH = f"machine: a3-highgpu-8g, {ZONE}"
ULTRA = "machine: a3-ultragpu-8g, capacity: spot"
T4 = f"{ZONE}, gpu: {{type: nvidia-tesla-t4}}"
REPO = "repo: 'https://example.com/a.git'"
RELEASE = f"release: {{sha256: {SHA256}}}"
URL = "url: 'https://example.com/a.yaml'"
TCP = "allow: {tcp: [22]}"
ANYONE = "ranges: [0.0.0.0/0]"
SUBNET = "network: {subnets: {s: {cidr: 10.200.0.0/20, secondary_ranges: %s}}}"
RANGES = SUBNET % "{p: 10.201.0.0/16, v: 10.202.0.0/20, more: 10.203.0.0/16}"
ON_SUBNET = "subnet: s, ranges: {pods: p, services: v}"
INGRESS = "ingresses: {web: {selector: {app: web}}}"
FLEET = f"fleet: {{config_cluster: main, {INGRESS}}}"
DATES = "start: '2027-03-01T00:00:00Z', end: '2027-03-20T00:00:00Z'"


def thing(kind, name, namespace="default", rest=""):
    return f"{{apiVersion: v1, kind: {kind}, metadata: {{name: {name}, namespace: {namespace}}}, {rest}}}"


def made(kind, namespace="default"):
    return f"manifests: {{m: {{objects: [{thing(kind, '<>', namespace)}]}}}}"


def many(form, count):
    return ", ".join(form.format(n) for n in range(count))


def gpu_ranges(count):
    return many("10.20{}.0.0/20", count)


# fmt: off
CASES = [
    top("empty-platform", "clusters", "clusters: <>", "null", "{}"),
    top("project-id", "project", "project: <>", "Acme Prod", "example.com:acme-prod"),
    pool("project-id", "capacity.project", f"{ZONE}, capacity: {{reservation: r, project: <>}}", "x", "acme-gpus"),
    top("cloud-label", "labels.Owner", "labels: {<>: me}", "Owner", "größe"),
    top("cloud-label", "labels.owner", "labels: {owner: '<>'}", "a@example.com", ""),
    top("cloud-label", "labels", "labels: {<>}", many("k{}: v", 65), many("k{}: v", 64)),
    top("state-bucket", "state_bucket", "state_bucket: '<>'", "gs://state", "state"),
    top("credentials-file", "credentials_file", "credentials_file: <>", "~nobody-here/key.json", JSON_FILE),
    top("credentials-file", "credentials_file", "credentials_file: <>", __file__, JSON_FILE),
    top("api-name", "apis[0]", "apis: [<>]", "Pub/Sub", "pubsub.googleapis.com"),
    top("account", "accounts.a.existing", "accounts: {a: {existing: '<>'}}", "me@example.com", "1-compute@developer.gserviceaccount.com"),
    top("account", "accounts.a.name", "accounts: {a: {existing: a@b.iam.gserviceaccount.com, name: <>}}", "runner", "null"),
    top("account", "accounts.a.display_name", "accounts: {a: {display_name: <>}}", "é" * 51, "é" * 50),
    job("role", "roles[0]", "roles: [<>]", "storage.admin", "projects/acme-prod/roles/mine"),
    postgres("variable-name", "password_variable", "password_variable: <>", "count", "db_password"),
    postgres("variable-name", "password_variable", "password_variable: <>", "git_hash", "hash"),
    postgres("variable-name", "password_variable", "password_variable: <>", "main_git_token", "token", f"clusters: {{main: {{config_sync: {{{REPO}, auth: token}}}}}}"),
    cluster("huge-number", "timeout_minutes", "timeout_minutes: <>", 10**10, 600),
    top("override-address", "overrides.main", "overrides: {<>: {}}", "main", "google_container_cluster.main"),

    cluster("dangling-key", "subnet", "subnet: <>, ranges: {pods: p, services: v}", "t", "s", RANGES),
    cluster("dangling-key", "node_account", "node_account: <>", "runer", "runner", "accounts: {runner: {}}"),
    jump("dangling-key", "mount.share", "mount: {share: <>}", "f", "fs", "filestore: {fs: {}}"),
    top("dangling-key", "fleet.clusters[0]", "fleet: {clusters: [<>]}", "mian", "main"),
    top("unknown-fact", "outputs.o[0].ref", "outputs: {o: [{ref: <>}]}", "clusters.main.host", "clusters.main.nat_ip"),
    job("unknown-fact", "env.A.ref", "env: {A: {ref: <>}}", "postgres.app.host", "postgres.db.host", "postgres: {db: {}}"),
    top("ambiguous-key", "existing_clusters.main", f"existing_clusters: {{<>: {{id: {CLUSTER_ID}}}}}", "main", "old"),
    top("ambiguous-key", "nfs_servers.fs", "filestore: {fs: {}}, nfs_servers: {<>: {}}", "fs", "nfs"),
    pool("renamed-from", "renamed_from[0]", "name: p, renamed_from: [<>]", "base", "old"),
    top("renamed-from", "postgres.b.renamed_from[1]", "postgres: {a: {renamed_from: [x]}, b: {renamed_from: [w, <>]}}", "x", "z"),

    top("cloud-name", "name", "name: <>, postgres: {db: {}}", "My_Shop", "my-shop"),
    pool("cloud-name", "tags[0]", "tags: [<>]", "web-", "web"),
    pool("name-length", "name", "name: <>", "p" * 41, "p" * 40),
    top("name-length", "name", "name: <>", "n" * 36, "n" * 35),
    nfs("name-length", "name", "name: <>", "n" * 47, "n" * 46),
    postgres("name-length", "name", "name: <>", "n" * 89, "n" * 88),
    top("name-length", "accounts.a.name", "accounts: {a: {name: <>}}", "short", "longer"),
    pool("duplicate-name", "name", "name: <>", "base", "other"),
    cluster("duplicate-name", "pools.g.name", f"pools: {{g: {{name: <>, {MEGA}}}}}", "system", "train"),
    top("duplicate-name", "accounts.main-nodes.name", "accounts: {<>: {}}", "main-nodes", "nodes"),
    top("duplicate-name", "clusters.b.membership_name", "clusters: {b: {name: shop-main, location: us-east1, webhook_ports: [], membership_name: <>}}, fleet: {}", "null", "b"),
    top("duplicate-name", "jump_hosts.a.name", "nfs_servers: {a: {}}, jump_hosts: {a: {name: <>}}", "null", "jump"),

    top("location", "region", "region: <>", "us-central1-a", "us-east1"),
    pool("location", "zones[0]", "zones: [<>]", "us-central1", "us-central1-f"),
    share("location", "location", "tier: REGIONAL, location: <>", "us-central1-a", "us-central1"),
    top("unknown-location", "region", "region: <>", "us-centrl1", "europe-west10"),
    postgres("unknown-location", "zone", "zone: <>", "us-east1-a", "us-east1-d"),
    pool("zone-outside-region", "zones[0]", "zones: [<>]", "us-west1-a", "us-central1-a"),
    jump("zone-outside-region", "zone", "zone: <>", "us-west1-a", "us-central1-a"),
    cluster("subnet-region", "subnet", f"{ON_SUBNET}, location: <>", "us-west1", "us-central1-a", RANGES),

    network("existing-network", "name", "existing: true, name: <>", "null", "corp"),
    network("existing-network", "mtu", "existing: true, name: corp, mtu: <>", 1500, "null"),
    network("subnet", "subnets.s.cidr", "subnets: {s: {cidr: <>}}", "null", "10.200.0.0/24"),
    network("subnet", "subnets.s.existing", "name: corp, existing: <>, subnets: {s: {existing: true}}", False, True),
    network("subnet", "subnets.s.private_google_access", "name: corp, existing: true, subnets: {s: {existing: true, private_google_access: <>}}", False, True),
    network("mtu", "mtu", "mtu: <>", 9000, 8896),
    network("no-nat", "nat", "nat: <>", False, "{existing_address: egress}"),
    firewall("firewall", "allow.http", f"{ANYONE}, allow: {{<>: []}}", "http", "'47'"),
    firewall("firewall", "allow.icmp", f"{ANYONE}, allow: {{icmp: [<>]}}", 8, ""),
    firewall("firewall", "priority", f"{ANYONE}, {TCP}, priority: <>", 65536, 65535),
    firewall("firewall", "source_tags", f"{ANYONE}, {TCP}, source_tags: [a], direction: <>", "egress", "ingress"),
    firewall("firewall", "ranges", f"{TCP}, source_tags: [<>]", "", "web"),
    pool("port", "turn.relay_ports", "turn: {relay_ports: <>}", "25100-25000", "25000-25100"),
    cluster("port", "webhook_ports[0]", "webhook_ports: [<>]", 65536, 65535),

    cluster("cidr", "ranges.nodes", "ranges: {nodes: <>}", "10.200.0.1/24", "10.200.0.0/24"),
    cluster("cidr", "ranges.pods", "ranges: {pods: <>}", "/14", "10.200.0.0/14"),
    cluster("cidr", "ranges.pods", "subnet: s, ranges: {pods: <>}", "/40", "/14", SUBNET % "null"),
    cluster("cidr", "authorized_networks[0].range", "authorized_networks: [{name: me, range: <>}]", "203.0.113.7", "203.0.113.7/32"),
    network("cidr", "private_services_range", "private_services_range: <>", "default", "10.200.0.0/20"),
    jump("cidr", "ssh_from[0]", "ssh_from: [<>]", "10.0.0.0/255.0.0.0", "10.0.0.0/8"),
    cluster("range-reference", "authorized_networks[0]", "authorized_networks: [<>]", "office", "s", RANGES),
    network("range-reference", "firewall.f.ranges[0]", f"subnets: {{s: {{cidr: 10.200.0.0/24, secondary_ranges: {{p: 10.201.0.0/24}}}}}}, firewall: {{f: {{{TCP}, ranges: [<>]}}}}", "s/q", "s/p"),
    network("range-overlap", "subnets.s.cidr", "private_services_range: 192.168.4.0/23, subnets: {s: {cidr: <>}}", "192.168.5.0/24", "192.168.6.0/24", "postgres: {db: {}}"),
    cluster("range-overlap", "ranges.pods", "ranges: {pods: <>}", "10.126.0.0/16", "10.200.0.0/16", "jump_hosts: {j: {}}"),
    top("range-overlap", "clusters.b.ranges.control_plane", "clusters: {main: {ranges: {nodes: 10.200.0.0/20}}, b: {ranges: {control_plane: <>}}}", "10.200.1.0/28", "10.201.1.0/28"),
    share("range-overlap", "range", "range: <>", "10.200.0.8/29", "10.204.0.8/29", RANGES),
    cluster("range-overlap", "ranges.gpu[3]", f"pools: {{g: {{{HIGH}}}}}, ranges: {{pods: 10.220.0.0/16, gpu: [{gpu_ranges(3)}, <>]}}", "10.220.0.0/20", "10.221.0.0/20"),
    cluster("reserved-range", "ranges.nodes", "ranges: {nodes: <>}", "169.254.0.0/24", "240.0.0.0/24"),
    cluster("public-range", "ranges.pods", "ranges: {pods: <>}", "172.32.0.0/16", "100.64.0.0/16"),
    cluster("docker-range", "ranges.pods", "ranges: {pods: <>}", "172.17.0.0/16", "172.18.0.0/16"),
    cluster("range-prefix", "ranges.control_plane", "ranges: {control_plane: <>}", "172.16.0.0/24", "172.16.0.0/28"),
    share("range-prefix", "range", "range: <>", "10.200.0.0/24", "10.200.0.0/29"),
    share("range-prefix", "range", "range: 10.200.0.0/24, tier: <>", "ENTERPRISE", "ZONAL"),
    network("range-prefix", "private_services_range", "private_services_range: <>", "10.200.0.0/25", "10.200.0.0/24", "postgres: {db: {}}"),
    network("database-range-size", "private_services_range", "private_services_range: <>", "10.200.0.0/24", "10.200.0.0/23", "postgres: {a: {}, b: {}}"),
    cluster("range-size", "ranges.pods", "pools: {p: {nodes: {min: 1, max: 10}}}, ranges: {pods: <>}", "10.200.0.0/20", "10.200.0.0/18"),
    cluster("range-size", "ranges.pods", "pools: {p: {nodes: 10, max_pods: <>}}, ranges: {pods: 10.200.0.0/20}", 65, 32),
    cluster("range-size", "ranges.pods", "pools: {p: {nodes: 1, max_pods: 8}}, ranges: {pods: <>}", "10.200.0.0/23", "10.200.0.0/22"),
    cluster("range-size", "ranges.nodes", f"{ZONE}, pools: {{p: {{nodes: <>}}}}, ranges: {{nodes: 10.200.0.0/28}}", 13, 11),
    top("range-size", "network.subnets.s.secondary_ranges.p", "clusters: {main: {subnet: s, pools: {p: {nodes: 50}}, ranges: {pods: p, services: v}}, b: {subnet: s, pools: {p: {nodes: 50}}, ranges: {pods: <>, services: v}}}", "p", "more", RANGES),
    cluster("range-headroom", "ranges.pods", f"{ZONE}, pools: {{p: {{nodes: <>}}}}, ranges: {{pods: 10.200.0.0/20}}", 16, 15),
    cluster("cluster-ranges", "ranges.nodes", "subnet: s, ranges: {pods: p, services: v, nodes: <>}", "10.210.0.0/20", "null", RANGES),
    cluster("cluster-ranges", "ranges.services", "subnet: s, ranges: {pods: p, services: <>}", "null", "v", RANGES),
    cluster("cluster-ranges", "ranges.services", "subnet: s, ranges: {pods: p, services: <>}", "p", "v", RANGES),
    cluster("cluster-ranges", "ranges.pods", "subnet: s, ranges: {pods: <>, services: v}", "q", "p", RANGES),
    top("cluster-ranges", "clusters.main.ranges.pods", SUBNET % "<>", "{p: 10.201.0.0/16}", "null", "clusters: {main: {subnet: s, ranges: {pods: /16}}}"),
    top("cluster-ranges", "clusters.main.ranges.pods", SUBNET % "<>", "{}", "null", "clusters: {main: {subnet: s, ranges: {pods: /16}}}"),
    cluster("pod-range", "pools.p.pod_range", f"{ON_SUBNET}, pools: {{p: {{pod_range: <>}}}}", "v", "more", RANGES),
    pool("pod-range", "pod_range", "pod_range: <>", "more", "null"),
    cluster("gpu-range-count", "ranges.gpu", f"pools: {{g: {{{MEGA}}}}}, ranges: {{gpu: [<>]}}", gpu_ranges(4), gpu_ranges(8)),

    cluster("autopilot", "pools", "autopilot: true, pools: {<>}", "p: {}", ""),
    cluster("autopilot", "location", "autopilot: true, location: <>", "us-east1-b", "us-east1"),
    cluster("autopilot", "max_pods", "autopilot: true, max_pods: <>", 32, 110),
    cluster("autopilot", "monitoring", "autopilot: true, monitoring: <>", False, True),
    cluster("autopilot", "channel", "autopilot: true, channel: <>", "unspecified", "rapid"),
    cluster("autopilot", "addons.config_connector", "autopilot: true, addons: {<>: true}", "config_connector", "backup_agent"),
    cluster("gke-version", "version", "version: '<>'", "v1.33", "1.33"),
    cluster("system-pool", "pools", "pools: {p: {taints: ['a=b:<>']}}", "NoSchedule", "PreferNoSchedule"),
    cluster("system-pool", "pools", "pools: {p: {nodes: {min: <>, max: 3}}}", 0, 1),
    pool("max-pods", "max_pods", "max_pods: <>", 4, 8),
    cluster("monitoring-components", "monitoring.components[1]", "monitoring: {components: [system_components, <>]}", "api_server", "apiserver"),
    cluster("monitoring-components", "monitoring.components", "monitoring: {components: [<>]}", "dcgm", ""),
    cluster("rbac-group", "rbac_group", "rbac_group: <>@example.com", "admins", "gke-security-groups"),
    cluster("oauth-scope", "oauth_scopes[0]", "oauth_scopes: ['<>']", "cloud platform", "https://www.googleapis.com/auth/logging.write"),
    existing("existing-cluster", "id", "id: <>", "null", CLUSTER_ID),
    existing("existing-cluster", "id", "id: <>", "old", CLUSTER_ID),
    existing("existing-cluster", "id", "kubeconfig: k, id: <>", CLUSTER_ID, "null"),
    existing("existing-cluster", "context", "context: c, <>", f"id: {CLUSTER_ID}", "kubeconfig: k"),
    existing("existing-cluster", "connection", "connection: {route: dns}, <>", "kubeconfig: k", f"id: {CLUSTER_ID}"),
    existing("needs-gke", "identities.a", "identities: {a: {}}, <>", "kubeconfig: k", f"id: {CLUSTER_ID}"),
    existing("needs-gke", "jobs.j.roles", "kubeconfig: k, jobs: {j: {image: a, roles: [<>]}}", "roles/viewer", ""),
    existing("needs-gke", "config_sync.release", f"kubeconfig: k, config_sync: {{{REPO}, <>}}", "", RELEASE),
    existing("needs-gke", "config_sync.policy_controller", f"kubeconfig: k, existing_membership: <>, config_sync: {{{REPO}, {RELEASE}, policy_controller: true}}", "null", MEMBERSHIP),
    existing("needs-gke", "config_sync.auth", f"kubeconfig: k, existing_membership: <>, config_sync: {{{REPO}, {RELEASE}, auth: gcpserviceaccount}}", "null", MEMBERSHIP),

    cluster("needs-private-nodes", "ranges.control_plane", "ranges: {control_plane: 172.16.0.0/28}, private_nodes: <>", False, True),
    cluster("needs-private-nodes", "private_endpoint", "private_endpoint: true, authorized_networks: [], private_nodes: <>", False, True),
    cluster("private-endpoint-access", "authorized_networks[0]", "private_endpoint: true, authorized_networks: [<>]", "203.0.113.0/24", "10.0.0.0/8"),
    cluster("private-endpoint-access", "authorized_networks", "private_endpoint: <>", True, False),
    cluster("authorized-network-count", "authorized_networks", "authorized_networks: [<>]", many("203.0.113.{}/32", 51), many("203.0.113.{}/32", 50)),
    cluster("private-endpoint-route", "connection.route", f"private_endpoint: true, authorized_networks: [], pools: {{g: {{{MEGA}}}}}, connection: {{<>}}", "", "proxy_url: 'socks5://localhost:1080'"),
    cluster("private-endpoint-route", "connection.route", "private_endpoint: true, authorized_networks: [], connection: {route: <>}", "public", "null"),
    cluster("needs-private-nodes", "connection.route", "private_nodes: false, connection: {route: <>}", "vpc", "dns"),
    top("kubeconfig-file", "clusters.b.kubeconfig.file", "clusters: {main: {kubeconfig: {file: a, admin_token: true}}, b: {kubeconfig: {file: <>}}}", "./a", "~/b"),
    cluster("private-endpoint-route", "connection.route", f"private_endpoint: true, authorized_networks: [], config_sync: {{{REPO}, auth: <>}}", "token", "gcenode"),
    cluster("locked-out", "authorized_networks", "build_info: true, authorized_networks: [<>]", "10.0.0.0/8", "203.0.113.0/24"),
    cluster("locked-out", "authorized_networks", "authorized_networks: [], connection: {route: <>}", "null", "dns", FLEET),

    cluster("time-of-day", "maintenance.start", "maintenance: {start: '<>'}", "24:00", "23:59"),
    postgres("time-of-day", "backups.start", "backups: {start: '<>'}", "2.30", "2:30"),
    cluster("maintenance-window", "maintenance.hours", "maintenance: {days: [sunday], hours: <>}", 11, 12),
    cluster("maintenance-window", "maintenance.hours", "maintenance: {hours: <>}", 3, 4),
    cluster("maintenance-window", "maintenance.hours", "maintenance: {days: [sa, su], hours: <>}", 25, 24),
    cluster("maintenance-exclusion", "maintenance.exclusions.x.end", "maintenance: {exclusions: {x: {start: '2027-03-01T00:00:00Z', end: '<>T00:00:00Z'}}}", "2027-02-28", "2027-03-02"),
    cluster("maintenance-exclusion", "maintenance.exclusions.x.start", "maintenance: {exclusions: {x: {start: '<>T00:00:00Z', end: '2027-03-01T00:00:00Z'}}}", "2027-02-30", "2027-02-28"),
    cluster("exclusion-limits", "maintenance.exclusions.x.scope", f"channel: <>, maintenance: {{exclusions: {{x: {{{DATES}}}}}}}", "unspecified", "stable"),
    cluster("exclusion-limits", "maintenance.exclusions.x.end", "maintenance: {exclusions: {x: {scope: no_upgrades, start: '2027-03-01T00:00:00Z', end: '<>T00:00:00Z'}}}", "2027-09-01", "2027-03-20"),
    cluster("exclusion-limits", "maintenance.exclusions", "maintenance: {exclusions: {<>}}", many(f"x{{}}: {{{{{DATES}}}}}", 21), many(f"x{{}}: {{{{{DATES}}}}}", 20)),

    pool("node-limits", "nodes.min", "nodes: {min: <>, max: 2}", 3, 2),
    pool("node-limits", "nodes.initial", "nodes: {initial: <>, max: 2}", 4, 2),
    cluster("pool-size", "pools.p.nodes", f"{ZONE}, max_pods: 8, pools: {{p: {{nodes: <>}}}}", 1001, 1000),
    pool("upgrade-surge", "max_unavailable", "max_surge: 0, max_unavailable: <>", 0, 1),
    pool("upgrade-surge", "max_surge", "max_surge: <>", 21, 20),
    pool("flex-start", "max_surge", "capacity: flex-start, max_surge: <>", 1, "null"),
    pool("flex-start", "nodes.min", "capacity: queued, nodes: {min: <>, max: 2}", 1, 0),
    pool("flex-start", "nodes", "capacity: queued, nodes: <>", 0, 2),
    pool("max-run-hours", "capacity.max_run_hours", "capacity: {mode: queued, max_run_hours: <>}", 169, 168),
    pool("pool-zones", "zones", "machine: g2-standard-4, zones: [<>]", "", "us-central1-a"),
    pool("compact-placement", "zones", "machine: c3-standard-4, placement: compact, zones: [us-central1-a, <>]", "us-central1-b", "us-central1-a"),
    pool("compact-placement", "placement", f"{ZONE}, placement: compact, machine: <>", "e2-standard-4", "n2-standard-4"),
    pool("flex-start-placement", "placement", f"{ZONE}, placement: compact, capacity: flex-start, machine: <>", "a3-megagpu-8g", "a4-highgpu-8g"),
    pool("node-label", "labels.node-role.kubernetes.io/cas", "labels: {<>/cas: ''}", "node-role.kubernetes.io", "notkubernetes.io"),
    pool("node-label", "labels.a", "labels: {a: <>}", "two words", "Two_words"),
    pool("node-label", "labels", "labels: {<>}", many("k{:02}: " + "v" * 61, 17), many("k{:02}: " + "v" * 61, 16)),
    pool("node-label-prefix", "labels.cloud.google.com/gke-spot", "labels: {<>/gke-spot: a}", "cloud.google.com", "example.com"),
    pool("taint", "taints[0]", "taints: ['a=b<>']", "", ":NO_EXECUTE"),
    pool("taint", "taints[0]", "taints: ['<>:NoSchedule']", "=b", "a"),
    pool("taint", "taints[1]", "taints: ['a=b:NoSchedule', 'a=c:<>']", "NoSchedule", "NoExecute"),
    pool("node-metadata", "metadata.startup-script", "metadata: {<>: echo}", "startup-script", "shutdown-script"),
    pool("node-metadata", "metadata.a.b", "metadata: {<>: c}", "a.b", "a_b"),
    pool("node-metadata", "metadata.a", "metadata: {a: <>}", "v" * 32769, "v" * 32768),
    pool("node-metadata", "metadata.disable-legacy-endpoints", "metadata: {disable-legacy-endpoints: <>}", False, True),

    pool("unknown-machine", "machine", f"{ZONE}, machine: <>", "a3-mega-8g", "z9-future-8"),
    jump("unknown-machine", "machine", "machine: <>", "E2 small", "e2-small"),
    pool("machine-shape", "machine", "machine: <>", "n2-standard-6", "n2-custom-6-8192"),
    pool("disk-type", "disk_type", "machine: c4-standard-8, disk_type: <>", "pd-ssd", "null"),
    pool("disk-type", "disk_type", f"{HIGH}, disk_type: <>", "pd-standard", "pd-ssd"),
    nfs("disk-type", "disk_type", "machine: n2-standard-4, disk_type: <>", "ssd", "pd-ssd"),
    pool("disk-size", "disk_size_gb", "disk_size_gb: <>", 11, 12),
    cluster("disk-size", "pools.p.disk_size_gb", "pools: {p: {disk_size_gb: 12}}, version: '<>'", "1.37", "1.36.2"),
    pool("local-ssds", "local_ssds", "machine: n2-standard-32, local_ssds: <>", 1, 4),
    pool("local-ssds", "local_ssds", "local_ssds: <>", 1, 0),
    pool("local-ssds", "local_ssds", f"{MEGA}, local_ssds: <>", 0, 16),
    pool("local-ssds", "local_ssd_mode", f"{MEGA}, local_ssd_mode: <>", "scsi", "block"),
    pool("local-ssd-mode", "local_ssd_mode", "machine: n1-standard-4, local_ssd_mode: block, local_ssds: <>", 0, 3),

    pool("gpu-type", "gpu.count", f"{MEGA}, gpu: {{count: <>}}", 4, 8),
    pool("gpu-type", "gpu.type", f"{MEGA}, gpu: {{type: <>}}", "nvidia-l4", "nvidia-h100-mega-80gb"),
    pool("gpu-type", "gpu.type", f"{ZONE}, machine: n1-standard-8, gpu: {{count: 1, type: <>}}", "null", "nvidia-tesla-t4"),
    pool("gpu-machine", "machine", f"{T4}, machine: <>", "n2-standard-8", "n1-standard-8"),
    pool("gpu-machine", "machine", f"{ZONE}, gpu: {{type: nvidia-l4}}, machine: <>", "n1-standard-8", "g2-standard-8"),
    pool("gpu-machine", "gpu.type", f"{ZONE}, gpu: {{type: nvidia-t4}}, machine: <>", "n1-standard-8", "z9-future-8"),
    pool("gpu-count", "gpu.count", f"{T4}, machine: <>", "n1-standard-64", "n1-standard-32"),
    cluster("unknown-gpu", "auto_provisioning.max_gpus.l4", "auto_provisioning: {max_cpus: 9, max_memory_gb: 9, max_gpus: {<>: 1}}", "l4", "nvidia-l4"),
    pool("capacity", "capacity", f"{ZONE}, machine: a4-highgpu-8g, capacity: <>", "on-demand", "{reservation: r}"),
    pool("capacity", "capacity", f"{ZONE}, machine: a3-highgpu-1g, capacity: <>", "{reservation: r}", "spot"),
    pool("gpu-zone", "zones", "machine: a3-megagpu-8g, zones: [<>]", "us-central1-f", "us-central1-a"),
    cluster("version-floor", "version", f"pools: {{g: {{{HIGH}}}}}, version: '<>'", "1.34.1", "1.33.1"),
    cluster("version-floor", "version", f"pools: {{g: {{{HIGH}}}}}, version: '<>'", "1.29", "1.34"),
    cluster("version-floor", "version", f"pools: {{g: {{{MEGA}}}}}, version: <>", "1.32.2-gke.1489000", "1.32.2-gke.1489001"),
    cluster("version-floor", "version", "pools: {base: {}, p: {capacity: queued}}, version: '<>'", "1.31", "latest"),
    cluster("gpudirect", "dataplane", f"pools: {{g: {{{MEGA}}}}}, dataplane: <>", "calico", "v2"),
    pool("gpudirect", "image", f"{MEGA}, secure_boot: false, image: <>", "ubuntu_containerd", "cos_containerd"),
    cluster("rdma", "pools.b.machine", f"{ZONE}, pools: {{a: {{{ULTRA}}}, b: {{machine: <>}}}}", "a3-highgpu-8g", "g2-standard-4"),
    cluster("rdma", "pools.b.zones", "location: us-east1, pools: {a: {<<: &a4 {machine: a4-highgpu-8g, capacity: spot}, zones: [us-east1-b]}, b: {<<: *a4, zones: [<>]}}", "us-east1-d", "us-east1-b"),
    pool("ubuntu-gpu", "secure_boot", f"{T4}, machine: n1-standard-4, image: ubuntu_containerd, secure_boot: <>", True, False),
    pool("ubuntu-gpu", "gpu.driver", f"{ZONE}, machine: g2-standard-4, image: ubuntu_containerd, secure_boot: false, gpu: {{driver: <>}}", "daemonset", "default"),

    postgres("postgres-version", "version", "version: <>", "16.4", 16),
    postgres("postgres-tier", "tier", "tier: <>", "db-custom-3-11520", "db-custom-4-11520"),
    postgres("postgres-tier", "tier", "tier: <>", "db-custom-2-13568", "db-custom-2-13312"),
    postgres("postgres-tier", "tier", "tier: <>", "db-custom-8-7168", "db-custom-8-7424"),
    postgres("postgres-tier", "tier", "tier: <>", "n2-standard-4", "db-g1-small"),
    postgres("postgres-tier", "disk_type", "tier: db-perf-optimized-N-2, disk_type: <>", "pd_hdd", "pd_ssd"),
    postgres("postgres-limits", "disk_size_gb", "disk_size_gb: <>", 5, 10),
    postgres("postgres-limits", "backups.log_days", "backups: {log_days: 14}, tier: <>", "db-f1-micro", "db-perf-optimized-N-2"),
    postgres("postgres-limits", "maintenance_hour", "maintenance_hour: <>", 24, 0),
    postgres("postgres-recovery", "backups.enabled", "backups: {enabled: false, point_in_time: <>}", True, "null"),
    postgres("postgres-recovery", "backups.point_in_time", "backups: {point_in_time: false}, high_availability: <>", True, False),
    postgres("postgres-recovery", "backups.count", "backups: {count: <>}", 6, 7),
    postgres("backup-location", "backups.location", "backups: {location: <>}", "us-east1-b", "eu"),
    postgres("postgres-access", "public_access[0]", "public_access: [<>]", "10.0.0.0/8", "203.0.113.0/24"),
    postgres("postgres-access", "public_access[0]", "public_access: [<>]", "0.0.0.0/0", "203.0.113.0/24"),
    postgres("postgres-name", "databases[0]", "databases: [<>]", "postgres", "app"),
    postgres("postgres-name", "databases[1]", "databases: [a_b, <>]", "a.b", "A-b"),
    postgres("postgres-name", "user", "user: '<>'", "", "postgres"),
    postgres("postgres-name", "flags.max-connections", "flags: {<>: 500}", "max-connections", "max_connections"),

    share("filestore-size", "size_gb", "tier: BASIC_SSD, size_gb: <>", 1024, 2560),
    share("filestore-size", "size_gb", "tier: ZONAL, size_gb: <>", 10496, 12800),
    share("filestore-protocol", "protocol", "protocol: NFS_V4_1, tier: <>", "STANDARD", "ZONAL"),
    share("share-name", "share", "share: <>", "my-share", "my_share"),
    share("share-name", "share", f"share: {'s' * 17}, tier: <>", "BASIC_HDD", "ZONAL"),

    jump("ssh-key", "ssh_public_key", "ssh_public_key: <>", "~/.ssh/id_ed25519.pub", PUBLIC_KEY),
    jump("login", "user", "user: <>", "Jane Doe", "jane.doe"),
    jump("mount-path", "mount.path", 'mount: {share: fs, path: "<>"}', "mnt", "/my mnt", "filestore: {fs: {}}"),
    jump("mount-path", "mount.path", 'mount: {share: fs, path: "<>"}', "/a\\nb", "/a", "filestore: {fs: {}}"),
    jump("mount-path", "mount.folders[0]", "mount: {share: fs, folders: [<>]}", "../etc", "a/b", "filestore: {fs: {}}"),
    jump("unreachable-address", "public_ip", "public_ip: true, ssh_from: [<>]", "", "203.0.113.0/24"),
    nfs("vm-image", "image", "image: <>", "rocky-linux-cloud/rocky-linux-9", "ubuntu-os-cloud/ubuntu-2204-lts"),

    manifest("manifest-source", "", "<>", "", f"objects: [{thing('ConfigMap', 'a')}]"),
    manifest("manifest-source", "sha256", f"{URL}, sha256: <>", "null", SHA256),
    manifest("manifest-source", "sha256", f"objects: [{thing('ConfigMap', 'a')}], sha256: <>", SHA256, "null"),
    manifest("checksum", "sha256", f"{URL}, sha256: <>", SHA256[1:], SHA256.upper()),
    manifest("url", "url", f"sha256: {SHA256}, url: '<>://example.com/a'", "gs", "http"),
    cluster("url", "connection.proxy_url", "connection: {proxy_url: '<>localhost:8888'}", "", "http://"),
    manifest("manifest-file", "objects", "objects: [{kind: List, items: [<>]}]", "", thing("ConfigMap", "a")),
    manifest("kubernetes-object", "objects[0]", "objects: [<>]", "text", thing("ConfigMap", "a")),
    manifest("kubernetes-object", "objects[0]", f"objects: [{thing('ConfigMap', '<>')}]", "null", "a"),
    manifest("kubernetes-object", "objects[0]", f"objects: [{thing('ConfigMap', 'a', '<>')}]", "My_Team", "my-team"),
    manifest("kubernetes-object", "objects[0]", f"objects: [{thing('CustomResourceDefinition', 'a', 'null', 'spec: <>')}]", "text", "{names: {kind: A}}"),
    manifest("duplicate-object", "objects[1]", f"objects: [{thing('ConfigMap', 'b', 'a')}, {thing('ConfigMap', '<>', 'null')}]", "a.b", "a.c"),
    manifest("duplicate-object", "objects[1]", f"objects: [{thing('ConfigMap', 'a')}, {thing('ConfigMap', 'a', '<>')}]", "null", "other"),
    cluster("duplicate-object", "manifests.m.objects[0]", f"identities: {{app: {{}}}}, {made('ServiceAccount')}", "app", "other"),
    cluster("duplicate-object", "manifests.m.objects[0]", f"pools: {{g: {{{HIGH}}}}}, {made('Network', 'null')}", "vpc4", "vpc5"),
    cluster("duplicate-object", "manifests.m.objects[0]", f"pools: {{g: {{{HIGH}}}}}, {made('DaemonSet', 'kube-system')}", "device-injector", "mine"),
    cluster("duplicate-object", "manifests.m.objects[0]", f"config_sync: {{{REPO}}}, {made('RootSync', 'config-management-system')}", "root-sync", "second"),
    cluster("duplicate-object", "manifests.m.objects[0]", made("MultiClusterIngress"), "web-multi-cluster-ingress", "web", FLEET),
    cluster("duplicate-object", "identities.b", f"identities: {{a: {{namespace: ml}}, b: {{name: <>, namespace: ml}}}}, manifests: {{m: {{objects: [{thing('Namespace', 'ml', 'null')}]}}}}", "a", "b"),

    job("kubernetes-name", "namespace", "namespace: <>", "my.team", "my-team"),
    cluster("job-key", f"jobs.{'j' * 55}", "jobs: {<>: {image: app}}", "j" * 55, "j" * 54),
    job("default-account", "service_account", "service_account: <>", "default", "deployer"),
    cluster("job-image", "jobs.j.image", "jobs: {j: {image: '<>'}}", "https://example.com/app", "example.com/app:1.2"),
    job("env-name", "env.A B", "env: {<>: c}", "A B", "A_B"),
    job("job-resources", "requests.cpus", "requests: {<>: 1}", "cpus", "nvidia.com/gpu"),
    job("job-resources", "limits.memory", "limits: {memory: <>}", "128MB", "128Mi"),
    job("job-resources", "requests.cpu", "requests: {cpu: <>}, limits: {cpu: 500m}", 1, 0.5),
    cluster("build-info-key", "build_info.data.terraform", "build_info: {data: {<>: a}}", "terraform", "team"),
    cluster("build-info-key", "build_info.data.a/b", "build_info: {data: {<>: a}}", "a/b", "a.b"),

    sync("git-url", "repo", "repo: '<>example.com/a'", "", "https://"),
    sync("git-url", "auth", f"{REPO}, auth: <>", "ssh", "token"),
    sync("git-url", "auth", "repo: 'git@example.com:a/b.git', auth: <>", "token", "ssh"),
    sync("git-reference", "branch", f"{REPO}, branch: <>", "my branch", "team/my-branch"),
    sync("git-auth", "existing_secret", f"{REPO}, existing_secret: true, auth: <>", "gcenode", "cookiefile"),
    sync("git-auth", "account", f"{REPO}, account: sync, auth: <>", "token", "gcpserviceaccount", "accounts: {sync: {}}"),
    sync("config-sync-install", "secret_name", f"{REPO}, auth: token, secret_name: mine, <>", "", RELEASE),
    sync("config-sync-install", "prevent_drift", f"{REPO}, prevent_drift: true, <>", RELEASE, ""),
    sync("config-sync-install", "version", f"{REPO}, {RELEASE}, version: <>", "1.19.2", "v1.20.0"),
    sync("config-sync-install", "version", f"{REPO}, version: <>", "latest", "1.19.2"),

    top("fleet-member", "fleet.config_cluster", f"fleet: {{{INGRESS}, config_cluster: <>}}", "null", "main"),
    top("fleet-member", "fleet.ingresses.web.clusters[0]", "clusters: {b: {}}, fleet: {clusters: [<>], config_cluster: main, ingresses: {web: {selector: {a: b}, clusters: [b]}}}", "main", "main, b"),
    existing("fleet-member", "/fleet.clusters[0]", "kubeconfig: k, existing_membership: <>", "null", MEMBERSHIP, "fleet: {clusters: [edge]}"),
    cluster("membership", "membership_name", "membership_name: m, config_sync: <>", "null", f"{{{REPO}}}"),
    existing("membership", "membership_name", f"id: {CLUSTER_ID}, membership_name: m, existing_membership: <>", MEMBERSHIP, "null", "fleet: {}"),
    top("ingress", "fleet.ingresses.web.selector.app", "fleet: {config_cluster: main, ingresses: {web: {selector: {app: <>}}}}", "my app", "app"),
    existing("ingress", "id", f"existing_membership: {MEMBERSHIP}, <>", "kubeconfig: k", f"id: {CLUSTER_ID}", f"fleet: {{clusters: [main, edge], config_cluster: main, {INGRESS}}}"),
    cluster("ingress", "addons.http_load_balancing", "addons: {http_load_balancing: <>}", False, True, FLEET),

    sync("credentials-in-url", "repo", "repo: 'https://<>example.com/a.git'", "me:hunter2@", ""),
    sync("credentials-in-url", "repo", "auth: ssh, repo: 'ssh://git<>@example.com/a.git'", ":hunter2", ""),
    manifest("credentials-in-url", "url", f"sha256: {SHA256}, url: 'https://example.com/a?<>=hunter2'", "token", "ref"),
    manifest("secret-in-manifest", "objects[0]", f"objects: [{thing('Secret', 'a', rest='<>')}]", "stringData: {a: hunter2}", "type: kubernetes.io/service-account-token"),
    job("private-key", "args[0]", 'args: ["-----BEGIN <> KEY-----\\nhunter2"]', "RSA PRIVATE", "PUBLIC"),
    job("secret-in-env", "env.DB_PASSWORD", "env: {DB_PASSWORD: <>}", "hunter2", "{ref: postgres.db.password}", "postgres: {db: {}}"),
]
# fmt: on

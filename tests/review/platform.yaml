# Every resource type that gkesmith emits. Some come several times, so that one plan tests many edits.
project: acme-prod
region: us-central1
name: rich
deletion_protection: false
network:
  subnets:
    spare: {cidr: 172.20.0.0/20, secondary_ranges: {pods: 172.21.0.0/17}}
    other: {cidr: 172.22.0.0/20}
  firewall:
    web: {allow: {tcp: [443]}, ranges: [203.0.113.0/24], target_tags: [web]}
clusters:
  main:
    authorized_networks: &office [203.0.113.0/24]
    kubeconfig: {file: kubeconfig.conf, admin_token: true}
    build_info: true
    pools:
      a: {nodes: {min: 1, max: 3}}
      b: {nodes: 1}
      c: {nodes: 1}
      gpu: {machine: g2-standard-8, zones: [us-central1-a], nodes: 2, placement: compact}
    identities:
      api: {namespace: shop, roles: [roles/cloudsql.client]}
    jobs:
      migrate: {image: "example.com/migrate:1", env: {PGPASSWORD: {ref: postgres.a.password}}}
    manifests:
      own:
        objects:
          - {apiVersion: v1, kind: ConfigMap, metadata: {name: one, namespace: default}, data: {a: b}}
          - {apiVersion: v1, kind: ConfigMap, metadata: {name: two, namespace: default}, data: {a: b}}
    config_sync: {repo: "https://example.com/policies"}
  x: {authorized_networks: *office}
  y: {authorized_networks: *office, dataplane: legacy, private_nodes: false}
  z: {authorized_networks: *office}
postgres:
  a: {databases: [orders]}
  b: {disk_autoresize: false}
  c: {}
filestore:
  a: {tier: STANDARD, size_gb: 2048}
  b: {}
nfs_servers:
  nfs: {}
jump_hosts:
  jump: {public_ip: true, ssh_from: *office}
overrides:
  google_container_cluster.z: {enable_l4_ilb_subsetting: true}

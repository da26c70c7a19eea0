# One private cluster with an A3 Mega pool, a share for checkpoints and a database for runs.
# The eight GPU networks, their Kubernetes objects and the daemonsets follow from the machine.
project: acme-prod
region: us-central1
labels: {team: research}
clusters:
  main:
    authorized_networks: [203.0.113.0/24]
    connection: {auth_plugin: true}
    pools:
      train:
        machine: a3-megagpu-8g
        zones: [us-central1-a]
        nodes: 4
        capacity: {reservation: h100-block}
    identities:
      trainer: {namespace: ml, roles: [roles/cloudsql.client]}
filestore:
  checkpoints: {tier: BASIC_SSD}
postgres:
  runs: {databases: [experiments]}

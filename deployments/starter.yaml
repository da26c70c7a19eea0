project: acme-prod
region: us-central1
clusters:
  main:
    authorized_networks: [203.0.113.0/24]
    pools:
      general: {machine: e2-standard-4, nodes: {min: 1, max: 5}}
    identities:
      api: {namespace: shop, roles: [roles/cloudsql.client]}
postgres:
  shop: {databases: [orders]}

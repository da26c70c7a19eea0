# Two clusters that follow one Git repository, and a Job that migrates their database.
project: acme-prod
region: us-east1
clusters:
  us:
    authorized_networks: &office [203.0.113.0/24]
    config_sync: &policies
      repo: https://github.com/example/policies
      dir: clusters
      auth: gcpserviceaccount
    jobs:
      migrate:
        image: us-docker.pkg.dev/acme-prod/apps/migrate:1.4.0
        args: [up]
        namespace: shop
        roles: [roles/cloudsql.client]
        env:
          PGDATABASE: orders
          PGHOST: {ref: postgres.shop.host}
          PGUSER: {ref: postgres.shop.user}
          PGPASSWORD: {ref: postgres.shop.password}
  europe:
    location: europe-west1
    autopilot: true
    authorized_networks: *office
    config_sync: *policies
postgres:
  shop: {databases: [orders], high_availability: true}

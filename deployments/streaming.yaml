# The selkies-operator cluster with its TURN, app and GPU pools. Only the TURN nodes are public.
# DaemonSets that you install lift the `init` taints once a node is ready.
project: acme-prod
region: us-west1
clusters:
  broker:
    zones: [us-west1-a]
    authorized_networks: [203.0.113.0/24]
    pools:
      general: {machine: n1-standard-4, nodes: {min: 2, max: 10}}
      turn:
        machine: n1-standard-2
        nodes: {min: 1, max: 10}
        turn: true
        labels: {app.broker/gke-turn: true}
        taints: [app.broker/gke-turn=true:NoSchedule]
      tier1:
        machine: n1-standard-4
        nodes: {max: 10, initial: 1}
        disk_size_gb: 200
        disk_type: pd-ssd
        labels: {app.broker/initialized: false, app.broker/tier: tier1}
        taints: [app.broker/node-init=true:NoSchedule, app.broker/tier=tier1:NoSchedule]
      gpu-cos:
        machine: n1-standard-8
        gpu: {type: nvidia-tesla-t4}
        zones: [us-west1-a]
        nodes: {max: 10, initial: 1}
        disk_size_gb: 200
        disk_type: pd-ssd
        labels: {app.broker/initialized: false, app.broker/tier: gpu-cos}
        taints: [app.broker/node-init=true:NoSchedule, app.broker/tier=gpu-cos:NoSchedule]

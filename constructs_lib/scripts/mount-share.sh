# Runs at every boot.
set -euo pipefail

until dpkg -s nfs-common >/dev/null 2>&1; do
  (apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y nfs-common) || sleep 10
done
mkdir -p -- "$mount_point"
until mountpoint -q -- "$mount_point"; do
  mount -t nfs -o "vers=$version,proto=tcp,hard,rsize=65536,wsize=65536" -- "$share" \
    "$mount_point" || sleep 5
done
for folder in "${folders[@]}"; do
  if [ ! -e "$mount_point/$folder" ]; then
    mkdir -p -- "$mount_point/$folder"
    chmod 1777 -- "$mount_point/$folder"
  fi
done

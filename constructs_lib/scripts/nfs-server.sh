# Runs at every boot. It only ever formats what is blank.
set -euo pipefail
group=data-vg01
volume=/dev/$group/data-lv01

is_blank() {
  local status=0
  blkid --probe "$1" >/dev/null || status=$?
  [ "$status" -eq 2 ]
}

until dpkg -s nfs-kernel-server lvm2 >/dev/null 2>&1; do
  (apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y nfs-kernel-server lvm2) ||
    sleep 10
done
for device in "${devices[@]}"; do
  until [ -e "$device" ]; do sleep 5; done
done

if lvs "$group/data-lv01" >/dev/null 2>&1; then
  vgchange --activate y "$group"
else
  for device in "${devices[@]}"; do
    is_blank "$device" || {
      echo "$device holds data but no volume $volume. It was left as it is." >&2
      exit 1
    }
  done
  vgcreate "$group" "${devices[@]}"
  lvcreate --type raid5 --stripes 3 --extents 100%FREE --name data-lv01 "$group"
fi
formatted=false
if is_blank "$volume"; then
  mkfs.ext4 "$volume"
  formatted=true
fi

mkdir -p /export
sed -i '\#[[:space:]]/export[[:space:]]#d' /etc/fstab
echo "$volume /export ext4 defaults,nofail,discard 0 2" >>/etc/fstab
mountpoint -q /export || mount /export
if $formatted; then
  chown nobody:nogroup /export
  chmod "$mode" /export
fi
# Take up disks that have grown. lvextend fails when there is nothing to take.
pvresize "${devices[@]}"
lvextend --resizefs --extents +100%FREE "$volume" || true

mkdir -p /etc/nfs.conf.d
printf '[mountd]\nport=20048\n[statd]\nport=32765\n[lockd]\nport=32803\nudp-port=32803\n' \
  >/etc/nfs.conf.d/ports.conf
sysctl -w fs.nfs.nlm_tcpport=32803 fs.nfs.nlm_udpport=32803 || true
# `mountpoint` keeps clients off the boot disk if the volume is ever missing.
for client in "${clients[@]}"; do
  echo "/export $client($options,mountpoint)"
done >/etc/exports
systemctl enable nfs-server rpc-statd
systemctl restart nfs-server rpc-statd

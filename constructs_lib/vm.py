"""What the NFS server and the jump host have in common."""

import shlex
from collections.abc import Sequence
from importlib.resources import files

from constructs_lib.bindings import google
from constructs_lib.component import Component, keys_so_far
from constructs_lib.firewall import allow_traffic
from constructs_lib.layout.services import VmLayout
from constructs_lib.nat import external_address
from constructs_lib.network import Network
from constructs_lib.spec import FirewallSpec, VmSpec
from constructs_lib.text import literal


def startup_script(name: str, **variables: str | Sequence[str]) -> str:
    """One of our scripts, below its inputs as quoted shell variables."""
    lines = [
        f"{key}={shlex.quote(value)}" if isinstance(value, str) else f"{key}=({shlex.join(value)})"
        for key, value in variables.items()
    ]
    body = files("constructs_lib").joinpath("scripts", name).read_text("utf-8")
    return "\n".join(["#!/bin/bash", *lines, literal(body)])


class Vm(Component):
    """A VM with no service account, whose boot disk holds nothing worth keeping."""

    def __init__(self, network: Network, role: str, key: str, spec: VmSpec) -> None:
        stems = [f"{role}_{each}" for each in keys_so_far(key, spec)]
        super().__init__(network, f"{role} {key}", stems)
        self.network = network
        self.layout = VmLayout(self.project.spec, key, literal(spec))
        self.subnet = network.subnet(spec.subnet)
        self.address = self.ssh_firewall = None
        if spec.public_ip:
            region = self.layout.subnet.region
            self.address = external_address(self, "vm", self.layout.address_name, region)
        if spec.ssh_from:
            self.ssh_firewall = self.admit(
                "ssh", self.layout.ssh_firewall_name, {"tcp": ["22"]}, ranges=spec.ssh_from
            )

    def admit(
        self, suffix: str, name: str, allow: dict[str, list[str]], **senders: list[str]
    ) -> "google.compute_firewall.ComputeFirewall":
        rule = {"name": name, "allow": allow, "target_tags": [self.layout.name], **senders}
        return allow_traffic(self, suffix, self.network.name, FirewallSpec.model_validate(rule))

    def declare_instance(
        self, disks: "Sequence[google.compute_disk.ComputeDisk]" = ()
    ) -> "google.compute_instance.ComputeInstance":
        project, spec, compute = self.project, self.layout.spec, google.compute_instance
        public = compute.ComputeInstanceNetworkInterfaceAccessConfig
        key = spec.ssh_public_key and spec.ssh_public_key.strip()
        self.metadata = {"ssh-keys": f"{spec.user}:{key}"} if key else {}
        instance = self.declare(
            compute.ComputeInstance,
            "",
            project=project.id,
            name=self.layout.name,
            zone=self.layout.zone,
            machine_type=spec.machine,
            labels=project.labels,
            tags=[self.layout.name],
            allow_stopping_for_update=True,
            metadata=self.metadata or None,
            boot_disk={"initialize_params": {"image": spec.image}},
            shielded_instance_config={"enable_secure_boot": True},
            attached_disk=[
                compute.ComputeInstanceAttachedDisk(source=disk.id, device_name=disk.name)
                for disk in disks
            ]
            or None,
            network_interface=[
                compute.ComputeInstanceNetworkInterface(
                    subnetwork=self.subnet.path,
                    access_config=[public(nat_ip=self.address.address)] if self.address else None,
                )
            ],
            # A newer image in the family would otherwise replace the VM.
            lifecycle=project.lifecycle(ignore=["boot_disk[0].initialize_params[0].image"]),
        )
        nat = None if self.address else self.network.nat(self.layout.subnet.region)
        self.host = f"${{{project.addresses[instance]}.network_interface[0].network_ip}}"
        return self.after(instance, project.api("compute"), nat)

    @property
    def public_ip(self) -> str | None:
        return self.address.address if self.address else None

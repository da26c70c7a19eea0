"""Filestore"""

from constructs_lib.layout.services import BASIC_TIERS, FilestoreLayout
from constructs_lib.rules.paths import At
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import each_filestore
from constructs_lib.rules.syntax import fits
from constructs_lib.rules.wording import one_of


def _sizes(share: FilestoreLayout) -> list[range]:
    if share.spec.tier in BASIC_TIERS:
        return [range(share.smallest_gb, 65433 + 1)]
    if share.spec.tier == "ENTERPRISE":
        return [range(1024, 10240 + 1, 256)]
    return [range(1024, 9984 + 1, 256), range(10240, 102400 + 1, 2560)]


@rule(each_filestore)
def filestore_size(at: At, share: FilestoreLayout) -> Findings:
    """A share's size is one that its tier offers."""
    bands = _sizes(share)
    if not any(share.size_gb in band for band in bands):
        offered = one_of(
            f"{band[0]:,} to {band[-1]:,} GiB" + f" in steps of {band.step:,}" * (band.step > 1)
            for band in bands
        )
        larger = (size for band in bands for size in band if size > share.size_gb)
        fix = f"Use {next(larger, bands[-1][-1])}."
        yield at / "size_gb", f"{share.spec.tier} offers {offered}.", fix


@rule(each_filestore)
def filestore_protocol(at: At, share: FilestoreLayout) -> Findings:
    """The basic tiers serve NFS 3 only."""
    if share.spec.tier in BASIC_TIERS and share.spec.protocol != "NFS_V3":
        why = f"{share.spec.tier} serves NFS 3 only."
        yield at / "protocol", why, "Use NFS_V3, or the tier ZONAL."


@rule(each_filestore)
def share_name(at: At, share: FilestoreLayout) -> Findings:
    """A share's name has lower-case letters, digits and `_`: 16 on basic tiers, else 63."""
    limit = 16 if share.spec.tier in BASIC_TIERS else 63
    if not fits(r"[a-z][a-z0-9_]*", share.spec.share) or len(share.spec.share) > limit:
        fix = f"Use at most {limit} lower-case letters, digits and `_`, with a letter first."
        yield at / "share", f"{share.spec.tier} refuses this name for a share.", fix

"""CDKTF and its provider packages, loaded lazily. No construct imports them by name."""

from typing import TYPE_CHECKING

from constructs_lib.runtime.kernel import connect
from constructs_lib.runtime.packages import lazy_package

connect()

import cdktf  # noqa: E402
import jsii  # noqa: E402
from constructs import Construct, IConstruct, IValidation  # noqa: E402

if TYPE_CHECKING:
    import cdktf_cdktf_provider_google as google
    import cdktf_cdktf_provider_kubernetes as kubernetes
else:
    google = lazy_package("cdktf_cdktf_provider_google")
    kubernetes = lazy_package("cdktf_cdktf_provider_kubernetes")

__all__ = ["Construct", "IConstruct", "IValidation", "cdktf", "google", "jsii", "kubernetes"]

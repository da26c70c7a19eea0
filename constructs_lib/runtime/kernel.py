"""Connects jsii to the Node process that `node.start` began."""

import sys

from constructs_lib.runtime import node


def connect() -> None:
    """A program that has imported CDKTF already keeps the Node process that it has."""
    if "constructs" in sys.modules:
        return
    node.start()
    import jsii

    from constructs_lib.runtime.provider import Provider

    jsii.kernel.provider = Provider()

"""Files that Terraform fetches at plan time, so that synth needs no network."""

from constructs_lib.component import Component
from constructs_lib.providers import Http
from constructs_lib.text import quoted


def download(owner: Component, suffix: str, url: str, sha256: str) -> str:
    """The file's text. A bad status or checksum stops the plan."""
    project = owner.project
    project.variable(
        "manifest_mirror", "A base URL from which to fetch https://HOST/PATH as HOST/PATH.", ""
    )
    project.variable(
        "manifest_checksums",
        "Original URL to sha256, for files that the mirror holds in an edited form.",
        {},
        type="map(string)",
    )
    scheme, _, rest = url.partition("://")
    base = f'var.manifest_mirror == "" ? "{scheme}:/" : trimsuffix(var.manifest_mirror, "/")'
    expected = f"lookup(var.manifest_checksums, {quoted(url)}, {quoted(sha256)})"
    actual = "sha256(self.response_body)"
    fetched = owner.declare(
        Http,
        suffix,
        url=f"${{{base}}}/{rest}",
        postconditions=[
            ("${self.status_code == 200}", "${self.url} answered with HTTP ${self.status_code}."),
            (
                f"${{self.status_code != 200 || {actual} == {expected}}}",
                f"${{self.url}} has the checksum ${{{actual}}}, not the pinned sha256 "
                f"${{{expected}}}. Read the file before you pin the new one.",
            ),
        ],
    )
    return f"${{{project.addresses[fetched]}.response_body}}"

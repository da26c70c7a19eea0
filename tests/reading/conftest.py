from pathlib import Path
from textwrap import dedent

import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in an empty project, which is the current folder."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        file = Path(name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return file

    return write

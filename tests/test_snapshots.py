"""`make snapshots` rewrites these. Read the diff before you commit it."""

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from gkesmith.cli import main
from tests.conftest import EXAMPLES


class TerraformJson(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    file_extension = "json"


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda file: file.stem)
def test_example(example, snapshot, tmp_path, capsys):
    assert main(["synth", str(example), "--out", str(tmp_path)]) == 0
    assert capsys.readouterr().err == ""
    written = tmp_path / "stacks" / example.stem / "cdk.tf.json"
    assert written.read_text() == snapshot.use_extension(TerraformJson)

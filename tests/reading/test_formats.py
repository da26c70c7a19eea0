"""What holds in every format."""

import pytest

from gkesmith.reading import formats
from tests.reading.support import faults_of, values_of

SAMPLES = {
    "a.yaml": "a: é\nb: |\n  x\n  y\n",
    "a.YML": "---\n# note\na: 'é'  \nb: \"x\\ny\\n\"\n---\n",
    "a.tfvars": 'a = "é"\nb = <<EOT\nx\ny\nEOT\n',
    "a.tfvars.json": '{\n"a": "é",\n"b": "x\\ny\\n"\n}\n',
}


@pytest.mark.parametrize("name", SAMPLES)
def test_windows_marks_and_line_ends(write, name):
    file = write(name, SAMPLES[name].replace("\n", "\r\n").encode("utf-8-sig"))
    assert values_of(file) == {"a": "é", "b": "x\ny\n"}


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding(write, encoding):
    (problem,) = faults_of(write("a.yaml", "a: é\n".encode(encoding)))
    assert (problem.rule, problem.fix) == ("file-encoding", "Save it as UTF-8.")


def test_a_control_character(write):
    (problem,) = faults_of(write("a.yaml", "a: b\nc: \x1b[0m\n"))
    assert problem.line == 2
    assert "U+001B" in problem.why


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.yaml", ""), ("a.yaml", "---\n# a\n"), ("a.tfvars", "# a\n"), ("a.tfvars.json", "\n")],
)
def test_an_empty_file(write, name, text):
    assert [problem.rule for problem in faults_of(write(name, text))] == ["empty-file"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "a:\n  b: 1\n  'b': 2\n"),
        ("a.tfvars", 'a = {\n  b = 1\n  "b" = 2\n}\n'),
        ("a.tfvars.json", '{"a": {\n"b": 1,\n"b": 2}}'),
    ],
)
def test_a_duplicate_key_names_both_lines(write, name, text):
    (problem,) = faults_of(write(name, text))
    assert (problem.rule, problem.field, problem.line) == ("duplicate-key", "a.b", 3)
    assert "line 2" in problem.why


@pytest.mark.parametrize(
    ("name", "form"), [("a.yaml", "a: %s"), ("a.tfvars", "a = %s"), ("a.tfvars.json", '{"a": %s}')]
)
def test_the_limit_on_nesting(write, name, form):
    assert faults_of(write(name, form % ("[" * 60 + "]" * 60))) == []
    for depth in (70, 2000):
        (problem,) = faults_of(write(name, form % ("[" * depth + "]" * depth)))
        assert problem.rule == "file-limit"


def test_the_limit_on_size(write):
    (problem,) = faults_of(write("a.yaml", b"#" * (formats.MAX_BYTES + 1)))
    assert "10 MB" in problem.why


def test_broken_json(write):
    (problem,) = faults_of(write("a.tfvars.json", '{\n"a": 1\n"b": 2}'))
    assert (problem.rule, problem.line) == ("syntax", 3)

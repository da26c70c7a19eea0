import json

import pytest

from tests.reading.support import faults_of, values_of
from tests.rig import Terraform, TerraformError, offline_environment

LITERALS = [
    (r'"tab\t quote\" slash\\n \u00e9 \U0001F600"', 'tab\t quote" slash\\n é 😀'),
    ('"$${a} %%{ if } $5 100% $$ %%"', "${a} %{ if } $5 100% $$ %%"),
    ('["$${", "}"]', ["${", "}"]),
    ('"$$${a}"', "$${a}"),
    (r'"$${a\n\"b\"}"', '${a\n"b"}'),
    (r'"\u0024{a}"', "${a}"),
    ('"# // /* no comments */"', "# // /* no comments */"),
    ('""', ""),
    ("<<EOT\n  a\\n\n$${b}\nEOT", "  a\\n\n${b}\n"),
    ("<<-EOT\n    a\n\n      b\n    EOT", "a\n\n  b\n"),
    ("<<-EOT\n    a\n  \n\t\t\t\t\tb\n  EOT", "a\n  \n\tb\n"),
    ("<<EOT\nEOT", ""),
    ("{\n  a = <<EOT\nx\nEOT\n  b = 1\n}", {"a": "x\n", "b": "1"}),
    ("[-5, 007, 1e3, 2.5, (3), true, null]", ["-5", "7", "1000", "2.5", "3", "true", None]),
    ('{ a: "1", "b.c/d" = "2", if = "3", 4 = "5" }', {"a": "1", "b.c/d": "2", "if": "3", "4": "5"}),
    ('[ # one\n "a", // two\n /* three */ "b",\n]', ["a", "b"]),
    ('/* one */ "a" /* two */', "a"),
    ("{\n  a = -1\n  b = -2 # c\n}", {"a": "-1", "b": "-2"}),
    ("{\n  a = 1 /* c */\n  b = /* d */ 2\n}", {"a": "1", "b": "2"}),
]
NOT_LITERALS = [
    ('file("key.pub")', "function `file`"),
    ("var.region", "reference"),
    ("us-east1", "without quotes"),
    ('"${var.prefix}-a"', "interpolation"),
    ("<<EOT\n${b}\nEOT", "interpolation"),
    (r'"C:\keys"', "backslash"),
    ('"one\ntwo"', "closing quote"),
    ("'single'", "syntax"),
    ("“curly”", "syntax"),
    ("10.0.0.0/8", "without quotes"),
    ('["a" "b"]', "syntax"),
    ("{ (b) = 1 }", "reference"),
]


@pytest.mark.parametrize(("written", "value"), LITERALS)
def test_literal(write, written, value):
    assert values_of(write("a.tfvars", f"a = {written}".encode())) == {"a": value}


@pytest.mark.parametrize(("written", "cause"), NOT_LITERALS)
def test_anything_else_is_refused_by_name(write, written, cause):
    (problem,) = faults_of(write("a.tfvars", f"z = 1\na = {written}\n"))
    assert problem.line == 2
    assert cause in problem.why


def test_a_version_keeps_its_zero(write):
    assert values_of(write("a.tfvars", "a = 1.30")) == {"a": "1.30"}
    assert values_of(write("a.tfvars.json", '{"a": 1.30}')) == {"a": "1.30"}


def test_every_expression_is_reported(write):
    problems = faults_of(write("a.tfvars", "a = f()\nb = {\n  c = [1, 1 + 1]\n}\nd {\n}\n"))
    assert [(one.field, one.line) for one in problems] == [("a", 1), ("b.c[1]", 3), ("d", 5)]


def test_an_open_bracket(write):
    (problem,) = faults_of(write("a.tfvars", "a = {\n  b = 1\n"))
    assert (problem.line, problem.why) == (2, "The file ends inside a value.")


def test_json(write):
    text = '{\n\t"//": "note",\n\t"a": [1, true, null, "\\ud83d\\ude00 [\\"", {"b": {}}]\n}'
    expected = ["1", "true", None, '😀 ["', {"b": {}}]
    assert values_of(write("a.tfvars.json", text)) == {"a": expected}


def as_text(value):
    if isinstance(value, dict):
        return {key: as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_text(item) for item in value]
    return value if value is None or isinstance(value, str) else json.dumps(value)


def read_by_terraform(folder, literals):
    names = [f"v{index}" for index in range(len(literals))]
    (folder / "main.tf.json").write_text(json.dumps({"variable": {name: {} for name in names}}))
    lines = [f"{name} = {written}\n" for name, written in zip(names, literals, strict=True)]
    (folder / "terraform.tfvars").write_text("".join(lines), encoding="utf-8")
    with offline_environment() as env:
        variables = Terraform(folder, env).plan()["variables"]
    return [as_text(variables[name]["value"]) for name in names]


@pytest.mark.slow
def test_terraform_reads_the_literals_alike(tmp_path):
    written, values = zip(*LITERALS, strict=True)
    assert read_by_terraform(tmp_path, written) == list(values)


@pytest.mark.slow
@pytest.mark.parametrize("written", [written for written, _ in NOT_LITERALS])
def test_terraform_refuses_the_others_too(tmp_path, written):
    with pytest.raises(TerraformError, match=r"terraform\.tfvars line"):
        read_by_terraform(tmp_path, [written])

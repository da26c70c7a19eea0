from tools import rules_doc


def test_the_list_of_rules_is_current():
    written = rules_doc.PAGE.read_text(encoding="utf-8")
    assert written == rules_doc.page(), "Run `python -m tools.rules_doc`."

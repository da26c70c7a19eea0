"""`.tfvars`: python-hcl2 parses, and this takes the literal values from its tree."""

import re
from typing import Any

from hcl2.parser import parser
from lark import Token, Tree, UnexpectedInput

from constructs_lib.problems import Path, Problem, Refused
from constructs_lib.spec.base import Unquoted
from gkesmith.reading.tree import MAX_DEPTH, Node, number, too_deep, unique, unreadable

# The grammar lets `$${` run on to the next `}`, even past the closing quote. So it is shown
# surrogates instead, which no UTF-8 file holds.
_MASKS = {"$${": "\ud800", "%%{": "\ud801"}
_UNMASK = {ord(mask): escape[1:] for escape, mask in _MASKS.items()}
# Text, line comments and heredocs are matched only so that nothing inside them counts.
_PIECE = re.compile(
    r'"(?:[^"\\\n]|\\.)*+"?|(?:#|//).*|<<-?([\w-]+)\n(?s:.*?)(?:^[ \t]*\1[ \t]*$|\Z)'
    r"|(?P<comment>/\*(?s:.*?)(?:\*/|\Z))|(?P<open>[\[{(])|(?P<close>[]})])",
    re.M,
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|U0010[0-9a-fA-F]{4}|.)")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", '"': '"', "\\": "\\"}
_TEMPLATE = "an interpolation (`${` or `%{`)"
_EXPRESSIONS = {
    "conditional": "a condition",
    "for_tuple_expr": "a `for` expression",
    "for_object_expr": "a `for` expression",
    "binary_op": "a calculation, or text without quotes",
    "identifier": "a reference, or text without quotes",
    "get_attr_expr_term": "a reference, or text without quotes",
}


def parse(text: str, problems: list[Problem]) -> Node | None:
    try:
        (body,) = _parts(parser().parse(_prepared(text)))
    except UnexpectedInput as error:
        raise _syntax_error(error, text) from None
    reader = _Reader(problems)
    entries = [reader.statement(statement) for statement in _parts(body)]
    if reader.refused:
        raise Refused(reader.refused)
    return Node.holding(unique(entries, (), problems), 1) if entries else None


def _prepared(text: str) -> str:
    """The grammar takes `/* */` for a line break, and has no limit on nesting."""
    depth = 0

    def visit(piece: re.Match[str]) -> str:
        nonlocal depth
        depth += bool(piece["open"]) - bool(piece["close"])
        if depth >= MAX_DEPTH:
            raise too_deep(text.count("\n", 0, piece.start()) + 1)
        is_comment = piece["comment"] and piece[0].endswith("*/")
        return re.sub(".", " ", piece[0]) if is_comment else piece[0]

    prepared = _PIECE.sub(visit, text)
    for escape, mask in _MASKS.items():
        prepared = prepared.replace(escape, mask)
    return prepared + "\n"


def _syntax_error(error: UnexpectedInput, text: str) -> Refused:
    if getattr(getattr(error, "token", None), "type", None) == "$END":
        why = "The file ends inside a value."
        fix = "Close each quote, bracket and heredoc."
        return unreadable("syntax", text.rstrip().count("\n") + 1, why, fix)
    why = f"This is not Terraform's syntax, at column {error.column}."
    fix = 'Write `name = "text"` with plain double quotes, and commas between the items of a list.'
    return unreadable("syntax", error.line, why, fix)


def _parts(tree: Tree[Token]) -> list[Any]:
    trees = (child for child in tree.children if isinstance(child, Tree))
    return [child for child in trees if child.data != "new_line_or_comment"]


def _word(tree: Tree[Token]) -> str:
    return str(tree.children[0])


def _bare(tree: Tree[Token]) -> Tree[Token]:
    while tree.data in ("expr_term", "object_elem_key"):
        (tree,) = _parts(tree)
    return tree


class _Reader:
    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems
        self.refused: list[Problem] = []

    def refuse(self, rule: str, tree: Tree[Token], path: Path, why: str, fix: str) -> None:
        self.refused.append(Problem(rule, path, None, why, fix, line=tree.meta.line))

    def not_literal(self, tree: Tree[Token], path: Path, what: str) -> None:
        why = f"This is {what}. As in Terraform, a tfvars file holds only literal values."
        fix = "Write the value itself, and text in double quotes."
        if what == _TEMPLATE:
            fix = "Write the value itself. For these very characters, write `$${` or `%%{`."
        self.refuse("not-literal", tree, path, why, fix)

    def statement(self, tree: Tree[Token]) -> tuple[str, Node]:
        name, *_, value = _parts(tree)
        key = _word(name)
        if tree.data == "block":
            why = "This is a block, and a tfvars file only sets variables."
            self.refuse("syntax", tree, (key,), why, f"Write `{key} = {{ ... }}`.")
            return key, Node(None, name.meta.line)
        return key, self.node(value, (key,)).at(name.meta.line)

    def node(self, tree: Tree[Token], path: Path) -> Node:
        line = tree.meta.line
        tree = _bare(tree)
        if tree.data == "tuple":
            items = [self.node(item, (*path, index)) for index, item in enumerate(_parts(tree))]
            return Node.holding(items, line)
        if tree.data == "object":
            entries = [self.entry(element, path) for element in _parts(tree)]
            return Node.holding(unique(entries, path, self.problems), line)
        return Node(self.scalar(tree, path), line)

    def entry(self, tree: Tree[Token], path: Path) -> tuple[str, Node]:
        name, value = _parts(tree)
        in_parentheses = name.children[0].children[0] == "("
        name = _bare(name)
        is_word = name.data in ("identifier", "keyword", "literal_value") and not in_parentheses
        key = _word(name) if is_word else str(self.scalar(name, path))
        return key, self.node(value, (*path, key)).at(name.meta.line)

    def scalar(self, tree: Tree[Token], path: Path) -> str | None:
        match tree.data:
            case "string":
                return self.string(tree, path)
            case "heredoc_template" | "heredoc_template_trim":
                return self.heredoc(tree, path)
            case "literal_value":
                return None if _word(tree) == "null" else Unquoted(_word(tree))
            case "int_lit" | "float_lit":
                return number(_word(tree))
            case "unary_op" if _word(tree) == "-" and _bare(_parts(tree)[0]).data.endswith("_lit"):
                return number("-" + _word(_bare(_parts(tree)[0])))
            case "function_call":
                self.not_literal(tree, path, f"a call of the function `{_word(_parts(tree)[0])}`")
            case other:
                self.not_literal(tree, path, _EXPRESSIONS.get(other, "an expression"))
        return None

    def string(self, tree: Tree[Token], path: Path) -> str:
        pieces = [part.children[0] for part in _parts(tree)]
        if not all(isinstance(piece, Token) for piece in pieces):
            self.not_literal(tree, path, _TEMPLATE)
            return ""
        text = "".join(pieces)
        if "\n" in text:
            why = "This text has no closing quote on its line."
            self.refuse("syntax", tree, path, why, "Close it. For a line break, write `\\n`.")
        try:
            return _ESCAPE.sub(_unescaped, text).translate(_UNMASK)
        except KeyError:
            why = "This text holds a backslash that starts no escape that Terraform knows."
            self.refuse("syntax", tree, path, why, "For a backslash itself, write `\\\\`.")
            return ""

    def heredoc(self, tree: Tree[Token], path: Path) -> str:
        lines = _word(tree).split("\n")[1:-2]
        if any("${" in line or "%{" in line for line in lines):
            self.not_literal(tree, path, _TEMPLATE)
        if tree.data == "heredoc_template_trim":
            indents = (len(line) - len(line.lstrip()) for line in lines if line.strip())
            margin = min(indents, default=0)
            lines = [line[margin:] if line.strip() else line for line in lines]
        return "".join(f"{line}\n" for line in lines).translate(_UNMASK)


def _unescaped(match: re.Match[str]) -> str:
    code = match[1]
    if len(code) > 1 and not 0xD800 <= int(code[1:], 16) <= 0xDFFF:
        return chr(int(code[1:], 16))
    return _ESCAPES[code]

"""The JSON Schema of a deployment file: the models, plus the short forms that reading takes."""

import re
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema as core

from constructs_lib.spec import PlatformSpec
from constructs_lib.spec.base import LOWER, SPLIT, UPPER
from gkesmith.stacks.kinds import model_of


def json_schema(kind: str | None = None) -> JsonSchemaValue:
    model = model_of(kind) if kind else PlatformSpec
    schema = model.model_json_schema(schema_generator=_AsWritten)
    if not kind:
        schema["required"].remove("name")
    anchors = {"^x-": {"description": "Not read: a place for YAML anchors."}}
    return {"$schema": _AsWritten.schema_dialect, **schema, "patternProperties": anchors}


def _either_case(word: str) -> str:
    return "".join(
        f"[{sign.lower()}{sign.upper()}]" if sign.isalpha() else re.sub("[_-]", "[_-]", sign)
        for sign in word
    )


def _any_spelling(words: list[str]) -> str:
    return f"^({'|'.join(map(_either_case, words))})$"


class _AsWritten(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def str_schema(self, schema: core.StringSchema) -> JsonSchemaValue:
        return super().str_schema(schema) | {"type": ["string", "number", "boolean"]}

    def int_schema(self, schema: core.IntSchema) -> JsonSchemaValue:
        return super().int_schema(schema) | {"type": ["integer", "string"], "pattern": r"^-?\d+$"}

    def bool_schema(self, schema: core.BoolSchema) -> JsonSchemaValue:
        words = ["true", "false", "yes", "no", "on", "off"]
        return {"type": ["boolean", "string"], "pattern": _any_spelling(words)}

    def dict_schema(self, schema: core.DictSchema) -> JsonSchemaValue:
        result = super().dict_schema(schema)
        return {"additionalProperties": False} | result

    def model_schema(self, schema: core.ModelSchema) -> JsonSchemaValue:
        return super().model_schema(schema) | {"type": ["object", "null"]}

    def default_schema(self, schema: core.WithDefaultSchema) -> JsonSchemaValue:
        """Null asks for the default."""
        inner = self.generate_inner(schema["schema"])
        forms = self.get_union_of_schemas([inner, {"type": "null"}])
        result = super().default_schema(schema)
        return forms | {key: result[key] for key in result.keys() & {"default"}}

    def tagged_union_schema(self, schema: core.TaggedUnionSchema) -> JsonSchemaValue:
        """`oneOf` would refuse what fits two forms, such as `1` as text and as a count."""
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}

    def function_before_schema(self, schema: core.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        result = super().function_before_schema(schema)
        function = schema["function"]["function"]
        if function is SPLIT.func:
            return {"anyOf": [result, {"type": ["string", "number"]}]}
        if words := result.get("enum") or ([result["const"]] if "const" in result else []):
            # The first form gives the completions, and the second accepts their other spellings.
            known = (
                {"pattern": _any_spelling(words)} if function in (UPPER.func, LOWER.func) else {}
            )
            return {"anyOf": [result, {"type": "string", **known}]}
        return result

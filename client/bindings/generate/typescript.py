"""The types of the messages' JSON form, and the list of methods."""

import json

from schema import Enum, Field, Message, Method, Schema

HEADER = "// Made from undercroft/v1/*.proto.\n"
SCALARS = {
    "bool": "boolean", "string": "string", "bytes": "Base64", "int64": "Int64", "uint64": "Int64",
    "int32": "number", "uint32": "number", "sint32": "number", "double": "number",
}
PRELUDE = """
/** Bytes, in base 64. */
export type Base64 = string;
/** A whole number in decimal, since it may be too large for a `number`. */
export type Int64 = `${bigint}`;
/** A message as it is sent: any field may be left out, and a 64-bit one may be a number. */
export type Input<T> = T extends Int64 ? T | number
  : T extends (infer Item)[] ? readonly Input<Item>[]
  : T extends object ? { [Name in keyof T]?: Input<T[Name]> }
  : T;
"""


def documented(comment: list[str], code: str, indent: str = "") -> str:
    text = " ".join(comment).replace("*/", "*\\/")
    return (f"{indent}/** {text} */\n" if text else "") + f"{indent}{code}\n"


def field_code(field: Field) -> str:
    type_name = (field.type_name or SCALARS[field.kind]) + ("[]" if field.repeated else "")
    return documented(field.comment, f"{field.name}{'?' if field.may_be_absent else ''}: {type_name};", "  ")


def message_code(message: Message) -> str:
    fields = "".join(map(field_code, message.fields))
    return documented(message.comment, f"export interface {message.name} {{\n{fields}}}")


def enum_code(enum: Enum) -> str:
    values = "".join(documented(value.comment, f'| "{value.name}"', "  ") for value in enum.values)
    return documented(enum.comment, f"export type {enum.name} =\n{values.rstrip()};")


def method_code(method: Method) -> str:
    start = f"{method.name[0].lower()}{method.name[1:]}(request?: Input<{method.request}>"
    if not method.stream:
        return documented(method.comment, f"{start}): {method.response};", "  ")
    each = f"each: (reply: {method.response}) => unknown"
    hint = "`each` gets every reply as it comes, and returns `false` to stop the call."
    return documented(method.comment, f"{start}): {method.response}[];", "  ") + documented(
        [*method.comment, hint], f"{start.replace('?', '')}, {each}): void;", "  "
    )


def types(schema: Schema) -> str:
    methods = "".join(map(method_code, schema.methods))
    return "\n".join([
        HEADER + PRELUDE, *map(enum_code, schema.enums), *map(message_code, schema.messages),
        f"export interface Methods {{\n{methods}}}\n",
    ])


def method_list(schema: Schema) -> str:
    methods = [{"name": method.name, "stream": method.stream} for method in schema.methods]
    return f"{HEADER}export const METHODS = {json.dumps(methods, indent=2)};\n"

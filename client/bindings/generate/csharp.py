"""A class for each message, which reads and writes binary protobuf, and a function for each method.

Nothing uses reflection, which an engine that compiles ahead of time may strip.
"""

import html
import re
import textwrap

from schema import Enum, Field, Message, Method, Schema

HEADER = """// Made from undercroft/v1/*.proto.

using System;
using System.Collections.Generic;
"""
SCALARS = {
    "bool": "bool", "string": "string", "bytes": "byte[]", "int64": "long", "uint64": "ulong",
    "int32": "int", "uint32": "uint", "sint32": "int", "double": "double",
}
# The kinds that are written with their length. Lists of the others are packed.
SIZED = {"string", "bytes", "message"}
EMPTY = {"string": '""', "bytes": "new byte[0]"}
INHERITED = {"Equals", "GetType", "Parse", "ToBytes", "ToString"}


def documented(comment: list[str], code: str) -> str:
    text = html.escape(" ".join(comment), quote=False)
    return (f"/// <summary>{text}</summary>\n" if text else "") + code + "\n"


def block(head: str, body: str) -> str:
    return f"{head} {{\n{textwrap.indent(body.rstrip(), '  ')}\n}}"


def item_type(field: Field) -> str:
    return field.type_name or SCALARS[field.kind]


def member(field: Field, message: Message) -> str:
    name = field.name[0].upper() + field.name[1:]
    return name + "_" if name == message.name or name in INHERITED else name


def declaration(field: Field, name: str) -> str:
    item = item_type(field)
    if field.repeated:
        return f"public List<{item}> {name} {{ get; }} = new List<{item}>();"
    if field.oneof:
        item += "" if field.kind in SIZED else "?"
        return block(
            f"public {item} {name}",
            f"get {{ return ({item})oneof_{field.oneof}.Get({field.number}); }}\n"
            f"set {{ oneof_{field.oneof}.Set({field.number}, value); }}",
        )
    return f"public {item} {name} {{ get; set; }}" + (f" = {EMPTY[field.kind]};" if field.kind in EMPTY else "")


def reading(field: Field, name: str) -> str:
    item = item_type(field)
    special = {"message": f"reader.Message<{item}>()", "enum": f"({item})reader.Int32()"}
    value = special.get(field.kind, f"reader.{field.kind.capitalize()}()")
    if not field.repeated:
        code = f"{name} = {value};"
    elif field.kind in SIZED:
        code = f"{name}.Add({value});"
    else:
        code = f"for (int end = reader.ListEnd(); reader.Before(end);) {name}.Add({value});"
    return f"case {field.number}: {code} return true;\n"


def writing(field: Field, name: str) -> str:
    def write(value: str) -> str:
        if field.kind == "enum":
            return f"writer.Int32({field.number}, (int){value});\n"
        return f"writer.{field.kind.capitalize()}({field.number}, {value});\n"

    if field.repeated:
        return f"foreach (var item in {name}) {write('item')}"
    if field.may_be_absent:
        return f"if ({name} != null) {write(name if field.kind in SIZED else name + '.Value')}"
    if field.kind in SIZED:
        return f"if ({name} != null && {name}.Length > 0) {write(name)}"
    return f"if ({name}{'' if field.kind == 'bool' else ' != 0'}) {write(name)}"


def message_code(message: Message) -> str:
    members = [(field, member(field, message)) for field in message.fields]
    cases = "".join(reading(*each) for each in members) + "default: return false;"
    parts = [
        *(documented(field.comment, declaration(field, name)) for field, name in members),
        *(f"Oneof oneof_{oneof};\n" for oneof in sorted({f.oneof for f in message.fields} - {""})),
        block("internal override bool ReadField(WireReader reader, int number)", block("switch (number)", cases)),
        "\n",
        block("internal override void WriteFields(WireWriter writer)", "".join(writing(*each) for each in members)),
    ]
    head = f"public sealed partial class {message.name} : WireMessage<{message.name}>"
    return documented(message.comment, block(head, "".join(parts)))


def enum_code(enum: Enum) -> str:
    prefix = re.sub("(?<=.)([A-Z])", r"_\1", enum.name).upper() + "_"
    values = "".join(
        documented(
            value.comment,
            f"{''.join(map(str.capitalize, value.name.removeprefix(prefix).split('_')))} = {value.number},",
        )
        for value in enum.values
    )
    return documented(enum.comment, block(f"public enum {enum.name}", values))


def method_code(method: Method) -> str:
    name, request, response = method.name, f"{method.request} request", method.response
    if not method.stream:
        body = f'return Unary<{response}>("{name}", request);'
        return documented(method.comment, block(f"public {response} {name}({request})", body))
    hint = "`each` gets every reply as it comes, and returns false to stop the call."
    return documented(
        [*method.comment, hint],
        block(f"public void {name}({request}, Func<{response}, bool> each)", f'Stream("{name}", request, each);'),
    )


def code(schema: Schema) -> str:
    service = block("public sealed partial class DungeonService", "\n".join(map(method_code, schema.methods)))
    parts = [*map(enum_code, schema.enums), *map(message_code, schema.messages), service]
    return HEADER + "\n" + block("namespace Undercroft", "\n".join(parts)) + "\n"

"""The service's messages and methods, in the few terms that the bindings need."""

import dataclasses
import pathlib
import subprocess
import tempfile
from collections.abc import Iterable
from typing import Any

from google.protobuf import descriptor_pb2  # type: ignore[import]

FieldProto = descriptor_pb2.FieldDescriptorProto
PACKAGE = ".undercroft.v1."

Comments = dict[tuple[int, ...], list[str]]


@dataclasses.dataclass
class Field:
    name: str  # In camel case, as in JSON.
    number: int
    kind: str  # "message", "enum" or a scalar type, such as "int32".
    type_name: str  # Of a message or an enum.
    repeated: bool
    oneof: str  # An optional field is alone in one.
    comment: list[str]

    @property
    def may_be_absent(self) -> bool:
        return not self.repeated and (self.kind == "message" or bool(self.oneof))


@dataclasses.dataclass
class Message:
    name: str  # Snapshot.Box is "SnapshotBox".
    fields: list[Field]
    comment: list[str]


@dataclasses.dataclass
class Value:
    name: str
    number: int
    comment: list[str]


@dataclasses.dataclass
class Enum:
    name: str
    values: list[Value]
    comment: list[str]


@dataclasses.dataclass
class Method:
    name: str
    request: str
    response: str
    stream: bool
    comment: list[str]


@dataclasses.dataclass
class Schema:
    messages: list[Message] = dataclasses.field(default_factory=list)
    enums: list[Enum] = dataclasses.field(default_factory=list)
    methods: list[Method] = dataclasses.field(default_factory=list)


def flat(full_name: str) -> str:
    return full_name.removeprefix(PACKAGE).replace(".", "")


def listed(parent: Any, member: str, path: tuple[int, ...]) -> Iterable[tuple[Any, tuple[int, ...]]]:
    """Each item of a descriptor's list, with the path under which protoc files its comment."""
    number = parent.DESCRIPTOR.fields_by_name[member].number
    return ((item, (*path, number, index)) for index, item in enumerate(getattr(parent, member)))


def read_field(field: Any, message: Any, comment: list[str]) -> Field:
    return Field(
        name=field.json_name,
        number=field.number,
        kind=FieldProto.Type.Name(field.type).removeprefix("TYPE_").lower(),
        type_name=flat(field.type_name),
        repeated=field.label == FieldProto.LABEL_REPEATED,
        oneof=message.oneof_decl[field.oneof_index].name if field.HasField("oneof_index") else "",
        comment=comment,
    )


def add_types(schema: Schema, parent: Any, path: tuple[int, ...], prefix: str, comments: Comments) -> None:
    for enum, at in listed(parent, "enum_type", path):
        values = [Value(v.name, v.number, comments.get(p, [])) for v, p in listed(enum, "value", at)]
        schema.enums.append(Enum(prefix + enum.name, values, comments.get(at, [])))
    for message, at in listed(parent, "nested_type" if path else "message_type", path):
        name = prefix + message.name
        if message.options.map_entry:
            raise SystemExit(f"{name}: the bindings have no maps, whose order varies; use a list")
        fields = [read_field(f, message, comments.get(p, [])) for f, p in listed(message, "field", at)]
        schema.messages.append(Message(name, fields, comments.get(at, [])))
        add_types(schema, message, at, name, comments)


def read_schema(proto_folder: pathlib.Path) -> Schema:
    with tempfile.NamedTemporaryFile() as descriptors:
        subprocess.run(
            ["protoc", f"-I{proto_folder}", f"-o{descriptors.name}", "--include_imports",
             "--include_source_info", "undercroft/v1/service.proto"],
            check=True,
        )
        files = descriptor_pb2.FileDescriptorSet.FromString(descriptors.read()).file
    schema = Schema()
    for file in files:
        comments = {
            tuple(place.path): [line.strip() for line in place.leading_comments.splitlines()]
            for place in file.source_code_info.location
        }
        add_types(schema, file, (), "", comments)
        for service, at in listed(file, "service", ()):
            schema.methods += [
                Method(m.name, flat(m.input_type), flat(m.output_type), m.server_streaming, comments[p])
                for m, p in listed(service, "method", at)
            ]
    return schema

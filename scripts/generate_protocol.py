"""Writes protocol.pb-c.[ch] for Spark Connect, from the descriptors in the installed PySpark.

All messages go in one package, `pb`, which keeps their C names short.
"""

import argparse
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from google.protobuf import any_pb2, timestamp_pb2
from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
    FileDescriptorSet,
)
from google.rpc import error_details_pb2, status_pb2
from pyspark.sql.connect.proto import base_pb2

PACKAGE = "pb"
FILE_NAME = "protocol.proto"
ORIGINAL_PACKAGES = re.compile(r"^\.(spark\.connect|google\.protobuf|google\.rpc)\.")
GOOGLE_MESSAGES = [
    any_pb2.Any,
    timestamp_pb2.Timestamp,
    status_pb2.Status,
    error_details_pb2.ErrorInfo,
]

# protobuf-c's file options (extension 1019) gen_pack_helpers = false and const_strings = true.
C_OPTIONS = bytes.fromhex("da3f 04 1000 2001")


def spark_files(file: Any) -> dict[str, Any]:
    files = {file.name: file} if file.package == "spark.connect" else {}
    for dependency in file.dependencies:
        files |= spark_files(dependency)
    return files


def fields_of(message: Any) -> Iterator[tuple[str, Any]]:
    for field in message.field:
        yield f"{message.name}.{field.name}", field
    for nested in message.nested_type:
        yield from fields_of(nested)


def merged_file() -> Any:
    merged = FileDescriptorProto(name=FILE_NAME, package=PACKAGE, syntax="proto3")
    merged.options.MergeFromString(C_OPTIONS)
    for file in spark_files(base_pb2.DESCRIPTOR).values():
        original = FileDescriptorProto.FromString(file.serialized_pb)
        merged.message_type.extend(original.message_type)
        merged.enum_type.extend(original.enum_type)
    for message in GOOGLE_MESSAGES:
        copy = DescriptorProto()
        message.DESCRIPTOR.CopyToProto(copy)
        merged.message_type.append(copy)

    for message in merged.message_type:
        for name, field in fields_of(message):
            if field.type_name:
                field.type_name = ORIGINAL_PACKAGES.sub(f".{PACKAGE}.", field.type_name)
            # protobuf-c 1.4 knows no optional fields, but takes them as the oneofs that they are.
            field.ClearField("proto3_optional")
            field.options.ClearField("deprecated")
            if name == "Literal.string":  # a value may hold NUL, which a C string cannot
                field.type = FieldDescriptorProto.TYPE_BYTES
    return merged


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    descriptors = folder / "protocol.descriptors"
    descriptors.write_bytes(FileDescriptorSet(file=[merged_file()]).SerializeToString())
    command = ["protoc", f"--descriptor_set_in={descriptors}", f"--c_out={folder}", FILE_NAME]
    subprocess.run(command, check=True)


if __name__ == "__main__":
    main()

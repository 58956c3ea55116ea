#!/usr/bin/env python3
"""Prints the constants of the OpenCL API: each one's type, value and name, and whether CL/cl.h of OpenCL 3.0 has it.

    scripts/cl-constants.py OPENCL-DOCS > internal/core/icd/constants.tsv

OPENCL-DOCS is a checkout of github.com/KhronosGroup/OpenCL-Docs. Of two names for one value, the first is printed.
"""
import pathlib
import re
import sys
import xml.etree.ElementTree as ET

# The registry names a constant's type only in a comment.
TYPES = {"Error codes": "status", "command execution status": "execution_status"}
OF_EXTENSIONS = re.compile(r"status|cl_channel_(order|type)|cl_command_type|cl_(platform|device|kernel_work_group)_info")

registry = ET.parse(pathlib.Path(sys.argv[1]) / "xml/cl.xml").getroot()
values = {enum.get("name"): enum for enum in registry.findall("enums/enum")}
seen = set()
for owner in registry.findall("feature") + registry.findall("extensions/extension"):
    core = owner.tag == "feature" and float(owner.get("number")) <= 3.0
    if owner.tag == "extension" and not re.match("cl_(khr|ext)_", owner.get("name")):
        continue
    for group in owner.findall("require"):
        comment = group.get("comment", "")
        match = re.search(r"\bcl_\w+", comment)
        kind = TYPES.get(comment) or match and match[0]
        if not kind or kind == "cl_khronos_vendor_id" or not core and not OF_EXTENSIONS.fullmatch(kind):
            continue
        for name in (enum.get("name") for enum in group.findall("enum")):
            enum = values[name]
            text = f"1 << {enum.get('bitpos')}" if enum.get("bitpos") else enum.get("value").strip("()")
            if not re.fullmatch(r"-?(0x[0-9A-Fa-f]+|\d+)( << \d+)?", text):
                continue
            number, _, shift = text.partition(" << ")
            value = int(number, 0) << int(shift or 0)
            if (kind, value) not in seen:
                seen.add((kind, value))
                print(kind, value if value < 0 else hex(value), name, "core" if core else "other", sep="\t")

#!/usr/bin/env python3
"""Prints what the core specification has, up to OpenCL 3.1: an item on each line, and for a query its call and value.

    scripts/spec-inventory.py OPENCL-DOCS > internal/testenv/ledger/testdata/inventory.tsv

OPENCL-DOCS is a checkout of github.com/KhronosGroup/OpenCL-Docs.
"""
import pathlib
import re
import sys
import xml.etree.ElementTree as ET

root = pathlib.Path(sys.argv[1])

# The registry names a query's type in a comment.
QUERY_CALLS = {
    "platform": "Platform", "device": "Device", "context": "Context", "command_queue": "CommandQueue", "mem": "MemObject",
    "image": "Image", "pipe": "Pipe", "sampler": "Sampler", "program": "Program", "program_build": "ProgramBuild",
    "kernel": "Kernel", "kernel_arg": "KernelArg", "kernel_work_group": "KernelWorkGroup",
    "kernel_sub_group": "KernelSubGroup", "event": "Event", "profiling": "EventProfiling",
}
LIMIT = re.compile(r"CL_DEVICE_(\w*MAX_(?!CLOCK_FREQUENCY|COMPUTE_UNITS)\w+|(LOCAL_MEM|GLOBAL_MEM|PRINTF_BUFFER)_SIZE)")
# The options whose text gives more than one spelling.
SPELLINGS = {"-I dir": ["-I dir", '-I "dir"'], "-cl-std=": [f"-cl-std=CL{v}" for v in ("1.1", "1.2", "2.0", "3.0", "3.1")]}


def core_text(path):
    """Returns a file without the blocks that belong to extensions."""
    lines, depth = [], 0
    for line in (root / path).read_text().splitlines():
        if re.fullmatch(r"ifn?def::.*\[\]", line):
            depth += 1
        elif line.startswith("endif::"):
            depth -= 1
        elif depth == 0:
            lines.append(line)
    return "\n".join(lines)


def between(text, start, end):
    return text.partition(start)[2].partition(end)[0]


items = {}
registry = ET.parse(root / "xml/cl.xml").getroot()
values = {enum.get("name"): enum.get("value") for enum in registry.findall("enums/enum")}
groups = [group for f in registry.findall("feature") if float(f.get("number")) <= 3.1 for group in f.findall("require")]
calls = [command.get("name") for group in groups for command in group.findall("command")]
for call in calls:
    items[f"call {call}"] = ""
for group in groups:
    kind = re.search(r"\bcl_(\w+)_info\b", group.get("comment", ""))
    if kind and kind[1] in QUERY_CALLS:
        for name in (enum.get("name") for enum in group.findall("enum")):
            items[f"query {name}"] = f"\tclGet{QUERY_CALLS[kind[1]]}Info {int(values[name], 0):#x}"
            if LIMIT.fullmatch(name):
                items[f"limit {name}"] = items[f"query {name}"]

runtime = core_text("api/opencl_runtime_layer.asciidoc")
for page in re.split(r"^(?=\[open,refpage=)", core_text("api/opencl_platform_layer.asciidoc") + "\n" + runtime, flags=re.M)[1:]:
    head, _, body = page.partition("\n--\n")
    names = re.findall(r"refpage='(\w+)'", head) + " ".join(re.findall(r"alias='([^']*)'", head)).split()
    errors = body.partition("\n--\n")[0].partition("// refError")[2]
    for call in (name for name in names if name in calls and name != "clSVMAlloc"):  # which has no status
        for status in re.findall(r"^ *\* \{(CL_\w+)\}", errors, flags=re.M):
            items[f"error {call} {status}"] = ""

for section, takers in (
    (between(runtime, "[[preprocessor-options]]", "[[linker-options]]"), ["clBuildProgram", "clCompileProgram"]),
    (between(runtime, "[[linker-options]]", "The options are described in"), ["clLinkProgram"]),
):
    for option in re.findall(r"^`(-[^`]+)` (?:::|\+|\()", section, flags=re.M):
        for spelling in SPELLINGS.get(option, [option]):
            for call in takers:
                items[f"option {call} {spelling}"] = ""

language = core_text("OpenCL_C.txt")
predefined = between(language, "The following predefined macro names are available.", "\n--\n")
features = between(language, "[[table-optional-lang-features]]", "In OpenCL C 3.0 or newer, feature macros")
for name in (
    re.findall(r"`\+?(__\w+__|(?:__)?kernel_exec|CL_VERSION_\w+|NULL)\b", predefined)
    + re.findall(r"^#define ([A-Z0-9_]+) ", language, flags=re.M)
    + re.findall(r"^\| *`(M_\w+|MAXFLOAT|HUGE_VALF?|INFINITY|NAN)`", language, flags=re.M)
    + re.findall(r"`(FP_ILOGB\w+|FP_FAST_FMA\w*)`", language)
    + ["__" + name for name in re.findall(r"^\| \{(opencl_c_\w+)\}", features, flags=re.M)]
):
    items[f"macro {name}"] = ""

for item in sorted(items):
    print(item + items[item])

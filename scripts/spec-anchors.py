#!/usr/bin/env python3
"""Prints the anchors of the OpenCL specifications, each with its title.

    scripts/spec-anchors.py OPENCL-DOCS > utest/spec/anchors.tsv

OPENCL-DOCS is a checkout of github.com/KhronosGroup/OpenCL-Docs. A copy of it is rendered as Khronos renders a release,
since many anchors are generated. That needs Debian's make, asciidoctor, ruby-coderay, ruby-rouge and python3-pyparsing.
"""
import html
import pathlib
import re
import subprocess
import sys
import tempfile

# The documents, by their paths under registry.khronos.org/OpenCL. Khronos's own extensions are in the first two.
DOCUMENTS = [
    "specs/unified/html/OpenCL_API.html",
    "specs/unified/html/OpenCL_C.html",
    "specs/unified/html/OpenCL_Env.html",
    "extensions/ext/cl_ext_float_atomics.html",
    "extensions/intel/cl_intel_required_subgroup_size.html",
    "extensions/intel/cl_intel_subgroups.html",
    "extensions/intel/cl_intel_subgroups_char.html",
    "extensions/intel/cl_intel_subgroups_long.html",
    "extensions/intel/cl_intel_subgroups_short.html",
    "extensions/intel/cl_intel_unified_shared_memory.html",
]

# A heading, a table with a caption, and the prototype of an entry point.
ANCHOR = re.compile(
    r'<h[2-6] id="(?P<section>[^"]+)">(?P<heading>.*?)</h[2-6]>'
    r'|<table id="(?P<table>[^"]+)"[^>]*>\n<caption[^>]*>(?P<caption>.*?)</caption>'
    r'|<div id="(?P<call>cl[A-Z]\w+)" class="listingblock">'
)
NUMBER = re.compile(r"^(Table \d+\.|Appendix \w:|[\d.]+\.) ")

# Every extension has these sections, which hold no rule.
FRONT_MATTER = re.compile(
    r"_(name_strings?|contacts?|contributors|notice|status|version|version_history|revision_history|issues|dependencies"
    r"|other_extension_metadata|description|new_\w+|sample_code|acknowledgements)(_\d+)?"
)


def anchors(page):
    for match in ANCHOR.finditer(page):
        anchor = match["section"] or match["table"] or match["call"]
        title = html.unescape(re.sub(r"<[^>]+>", "", match["heading"] or match["caption"] or anchor))
        if not FRONT_MATTER.fullmatch(anchor):
            yield anchor, NUMBER.sub("", title).strip()


def main(source):
    with tempfile.TemporaryDirectory() as copy:
        subprocess.run(["git", "clone", "--quiet", source, copy], check=True)
        pages = {document: "out/html/" + pathlib.PurePath(document).name for document in DOCUMENTS}
        render = [sys.executable, "makeSpec", "-spec", "khr+ext", "OUTDIR=out", *pages.values()]
        subprocess.run(render, cwd=copy, stdout=subprocess.DEVNULL, check=True)
        version = subprocess.check_output(["git", "describe", "--tags"], cwd=copy, text=True).strip()
        print(f"# Written by scripts/spec-anchors.py from OpenCL-Docs {version}. A blank line ends each document.")
        for document, page in pages.items():
            print(document)
            for anchor, title in anchors(pathlib.Path(copy, page).read_text(encoding="utf-8")):
                print(f"{anchor}\t{title}")
            print()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])

// Package spec names the parts of the OpenCL specifications, as Khronos publishes them. An anchor is what follows the #
// in a link:
//
//	spec.API("clCreateBuffer")
//	spec.C("integer-functions")
//
// anchors.tsv lists those of the sections, the tables and the entry points. Khronos's own extensions are part of the API
// and OpenCL C specifications.
package spec

import (
	_ "embed"
	"path"
	"strings"
)

// A Rule is a part of a specification. The zero value is none.
type Rule struct {
	Title string // such as "OpenCL C: Integer Functions"
	URL   string
}

const site = "https://registry.khronos.org/OpenCL/"

// documentTitles has the documents that are not called by the name of their file.
var documentTitles = [...]struct{ path, title string }{
	{apiPath, "OpenCL API"}, {cPath, "OpenCL C"}, {environmentPath, "OpenCL SPIR-V Environment"},
}

const (
	apiPath         = "specs/unified/html/OpenCL_API.html"
	cPath           = "specs/unified/html/OpenCL_C.html"
	environmentPath = "specs/unified/html/OpenCL_Env.html"
)

// API returns a part of the OpenCL API specification. The anchor of an entry point is its name.
func API(anchor string) Rule { return At(site + apiPath + "#" + anchor) }

// C returns a part of the OpenCL C specification.
func C(anchor string) Rule { return At(site + cPath + "#" + anchor) }

// Environment returns a part of the OpenCL SPIR-V Environment specification.
func Environment(anchor string) Rule { return At(site + environmentPath + "#" + anchor) }

// Extension returns a part of an extension that has a document of its own, such as cl_intel_subgroups.
func Extension(name, anchor string) Rule {
	vendor, _, _ := strings.Cut(strings.TrimPrefix(name, "cl_"), "_")
	return At(site + "extensions/" + vendor + "/" + name + ".html#" + anchor)
}

// At returns the rule at a link. Where the anchor is not listed, it stands in the title for the heading.
func At(url string) Rule {
	document, anchor, _ := strings.Cut(strings.TrimPrefix(url, site), "#")
	title := strings.TrimSuffix(path.Base(document), ".html")
	for _, d := range documentTitles {
		if d.path == document {
			title = d.title
		}
	}
	if heading, listed := headingAt(url); listed {
		title += ": " + heading
	} else if anchor != "" {
		title += ": " + anchor
	}
	return Rule{Title: title, URL: url}
}

// Verified reports whether the rule's anchor was found in the specification's source.
func (r Rule) Verified() bool {
	_, listed := headingAt(r.URL)
	return listed
}

//go:embed anchors.tsv
var anchors string

// headingAt searches the list as it is. That takes microseconds, and building a map would slow every start.
func headingAt(url string) (heading string, listed bool) {
	link, published := strings.CutPrefix(url, site)
	document, anchor, _ := strings.Cut(link, "#")
	start := strings.Index(anchors, "\n"+document+"\n")
	if !published || start < 0 {
		return "", false
	}
	rows, _, _ := strings.Cut(anchors[start:], "\n\n")
	_, rest, listed := strings.Cut(rows, "\n"+anchor+"\t")
	heading, _, _ = strings.Cut(rest, "\n")
	return heading, listed
}

// Package kernels embeds the kernel files of the cases.
package kernels

import "embed"

// FS holds the files of this folder.
//
//go:embed *
var FS embed.FS

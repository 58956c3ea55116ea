// Package baselines embeds the known bugs of particular drivers.
//
// Each folder is one driver. Its match file holds regular expressions for the platform name, the device name and the
// driver version. In its *.csv files, each block of entries names its bug, which bugs.txt describes.
package baselines

import "embed"

//go:generate go run ../internal/tools/bugpage ../docs/driver-bugs.md

// FS holds a folder for each driver, and bugs.txt.
//
//go:embed *-* bugs.txt
var FS embed.FS

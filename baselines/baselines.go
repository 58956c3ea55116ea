// Package baselines embeds the known bugs of particular drivers.
//
// Each folder is one driver. Its match file holds regular expressions for the platform name, the device name and the
// driver version. In its *.csv files, a comment line of evidence stands above the entries that it explains.
package baselines

import "embed"

//go:generate go run ../internal/tools/bugpage ../docs/driver-bugs.md

// FS holds a folder for each driver.
//
//go:embed *-*
var FS embed.FS

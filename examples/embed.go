// Package examples holds the maps that the documentation and the web page show.
package examples

import "embed"

// FS holds every example under its file name, such as flat.yaml.
//
//go:embed *.txt *.csv *.yaml *.pgm *.xlsx
var FS embed.FS

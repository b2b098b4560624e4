// Command tilewalk plans walks on grids, and says how good they are.
// Run "tilewalk --help" for its commands.
package main

import (
	"os"

	"github.com/tilewalk/tilewalk/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }

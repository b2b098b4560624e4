package cli

import (
	"errors"
	"fmt"
	"net"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/web"
)

func serveCommand() *cobra.Command {
	var (
		addr      string
		limits    = web.DefaultLimits()
		bodyMiB   int32
		memoryMiB int32
	)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Plan by eye in a local web page, or over HTTP",
		Long: `serve runs the same jobs in a web page and over HTTP, until Ctrl-C or SIGTERM.

It prints the address of the page, which needs no network. Programs POST a
multipart form, with fields named as flags, to /v1/tour, /v1/cover, /v1/escape,
/v1/gray or /v1/info; /openapi.yaml describes it all.`,
		Example: `  tilewalk serve
  curl -F map=@floor.txt -F return=true http://127.0.0.1:8080/v1/tour`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usageError(cmd, fmt.Errorf("serve takes no files; drop %s on its page", args[0]))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			limits.Body = int64(bodyMiB) << 20
			limits.Memory = int64(memoryMiB) << 20
			if limits.Body <= 0 || limits.Time <= 0 || limits.Rows <= 0 || limits.Jobs <= 0 || limits.Memory <= 0 {
				return usageError(cmd, errors.New("every limit must be above 0"))
			}
			return serve(cmd, addr, limits)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&addr, "addr", "127.0.0.1:8080", "listen on `HOST:PORT`; port 0 picks a free one")
	flags.Int32Var(&bodyMiB, "max-body", int32(limits.Body>>20), "refuse a request of more than `N` MiB")
	flags.DurationVar(&limits.Time, "max-time", limits.Time, "plan for at most this `TIME` for one request")
	flags.IntVar(&limits.Rows, "max-rows", limits.Rows, "refuse to return more than `N` steps of gray, or floors")
	flags.IntVar(&limits.Jobs, "max-jobs", limits.Jobs, "work on at most `N` requests at once")
	flags.Int32Var(&memoryMiB, "max-memory", int32(limits.Memory>>20), "admit jobs only while they are expected to need at most `N` MiB together")
	return cmd
}

func serve(cmd *cobra.Command, addr string, limits web.Limits) error {
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	l, err := net.Listen("tcp", addr)
	if err != nil {
		return &fault.Error{Msg: err.Error(), Hint: "give --addr a free port, as in 127.0.0.1:8081, or port 0 to have one picked"}
	}
	bound := *l.Addr().(*net.TCPAddr)
	if !web.IsLoopback(&bound) {
		fmt.Fprintf(os.Stderr, "warning: there is no login; anyone who can reach %v can use this machine to plan\n", &bound)
	}
	// "Every address" is not one that a browser will open.
	if bound.IP.IsUnspecified() {
		bound.IP = net.IPv4(127, 0, 0, 1)
	}
	// Without this, the garbage of one large job would lie beside the next.
	debug.SetMemoryLimit(min(limits.Memory, debug.SetMemoryLimit(-1)))
	fmt.Printf("http://%v\n", &bound)
	return web.Serve(ctx, l, limits)
}

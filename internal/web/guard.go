package web

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// The page loads nothing from elsewhere, and cannot turn a string into markup.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// IsLoopback reports whether only this machine can reach addr.
func IsLoopback(addr net.Addr) bool {
	tcp, ok := addr.(*net.TCPAddr)
	return ok && tcp.IP.IsLoopback()
}

// guarded keeps other sites' pages away from next. Such a page gives itself away
// by its Origin or, if it has pointed its own name at this machine, by its Host.
func guarded(next http.Handler, loopback bool) http.Handler {
	return handlerFunc(func(w http.ResponseWriter, r *http.Request) error {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		if loopback && !namesThisMachine(r.Host) {
			return refuse(http.StatusForbidden, fmt.Sprintf("the host %q is not this machine", r.Host), "use localhost or 127.0.0.1")
		}
		// https allows for a proxy in front, which adds the login that we lack.
		origin := r.Header.Get("Origin")
		if origin != "" && !strings.EqualFold(origin, "http://"+r.Host) && !strings.EqualFold(origin, "https://"+r.Host) {
			return refuse(http.StatusForbidden, fmt.Sprintf("a page at %q may not use this server", origin), "")
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

func namesThisMachine(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	ip, _ := netip.ParseAddr(name)
	return ip.IsLoopback() || strings.EqualFold(name, "localhost")
}

// Command generate writes all that follows from the jobs' flags and the types of
// their results: the OpenAPI file, the page's types and defaults, and the tables
// of flags in the docs.
package main

//go:generate go run .

import (
	"errors"
	"log"
	"os"
	"path/filepath"
)

// root is the module's folder, seen from this one.
const root = "../.."

func main() {
	log.SetFlags(0)
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	types := newCatalogue()
	spec, err := openAPI(types)
	if err != nil {
		return err
	}
	script, err := pageSchema(types)
	if err != nil {
		return err
	}
	return errors.Join(
		write("internal/web/openapi.yaml", spec),
		write("internal/web/page/js/schema.js", script),
		fillTables(),
	)
}

func write(path string, content []byte) error {
	return os.WriteFile(filepath.Join(root, path), content, 0o644)
}

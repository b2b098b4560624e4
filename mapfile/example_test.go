package mapfile_test

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/tilewalk/tilewalk/mapfile"
)

func ExampleRead() {
	m, err := mapfile.Read(strings.NewReader(""+
		"S#*\n"+
		"..*\n"), mapfile.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Legend, m.Start, m.Targets)
	// Output: blocks 0,0 [2,0 2,1]
}

func ExampleReadAll() {
	const floors = "2 1\no*\n3 1\no?*\n0 0\n"
	for m, err := range mapfile.ReadAll(strings.NewReader(floors), mapfile.Options{Name: "floors.txt"}) {
		if e, ok := errors.AsType[*mapfile.ParseError](err); ok {
			fmt.Println(e)
			break
		}
		fmt.Println(m.Grid.Width(), "x", m.Grid.Height())
	}
	// Output:
	// 2 x 1
	// floors.txt:4:2: unknown symbol '?'
}

func ExampleMap_ReadTargets() {
	m, err := mapfile.Read(strings.NewReader(""+
		"start,,\n"+
		"A1,A2,\n"), mapfile.Options{})
	if err != nil {
		log.Fatal(err)
	}
	picks, err := m.ReadTargets(strings.NewReader("item;location\nbolts;A1\n"), mapfile.PlaceOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(picks.Row(0), "from", picks.Cells[0])
	// Output: [bolts A1] from 0,0
}

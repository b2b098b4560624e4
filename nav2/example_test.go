package nav2_test

import (
	"fmt"
	"log"
	"os"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/nav2"
)

// A robot drives one cell of 5 cm to a desk, faces it for five seconds, and comes back.
func ExampleRoute_WriteMission() {
	frame := grid.Frame{Resolution: 0.05, Rows: 1}
	path := grid.Path{{X: 0}, {X: 1}, {X: 0}}
	route := nav2.Along(frame, path, nav2.Stop{At: 1, Name: "desk", Yaw: new(1.57), Dwell: 5})
	if err := route.WriteMission(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"frame":"map","legs":[
	// {"poses":[[0.025,0.025,0],[0.05,0.025,0],[0.075,0.025,1.57]],"stop":{"name":"desk","yaw":1.57,"dwell":5}},
	// {"poses":[[0.075,0.025,3.141593],[0.05,0.025,3.141593],[0.025,0.025,3.141593]]}
	// ]}
}

func ExampleRoute_CutShort() {
	frame := grid.Frame{Resolution: 1, Rows: 1}
	_, there := nav2.Route{Frame: frame, Points: []grid.Point{{X: 0}, {X: 4}}}.CutShort()
	_, andBack := nav2.Route{Frame: frame, Points: []grid.Point{{X: 0}, {X: 4}, {X: 0}}}.CutShort()
	fmt.Println(there, andBack)
	// Output: false true
}

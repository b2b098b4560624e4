package examples_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/nav2"
)

// The script runs against the stand-in for ROS in testdata, which prints what it is asked to do.
func TestDriveMission(t *testing.T) {
	python, err := exec.LookPath("python3")
	// The script needs the Python of ROS 2 Humble or later.
	if err == nil {
		err = exec.CommandContext(t.Context(), python, "-c", "import sys; sys.exit(sys.version_info < (3, 10))").Run()
	}
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("there is no Python 3.10 or later")
	}
	route := nav2.Route{
		Frame:  grid.Frame{Resolution: 1, Origin: grid.Point{X: -0.5, Y: -0.5}, Rows: 1},
		Points: []grid.Point{{X: 0}, {X: 2}, {X: 2}, {X: 3}, {X: 1}},
		Stops:  []nav2.Stop{{At: 1, Name: "desk", Yaw: new(1.5), Dwell: 5}, {At: 2, Name: "door", Yaw: new(-1.5), Dwell: 2}, {At: 4, Name: "bin"}},
	}
	var mission bytes.Buffer
	if err := route.WriteMission(&mission); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "route.mission")
	if err := os.WriteFile(file, mission.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args, mishap string
		status       int
		want         string
	}{
		{want: `ros: node /basic_navigator
ros: at 0 s go to 0,0,0.00
leg 1 of 4 desk
ros: at 0 s follow 81 poses to 2,0,1.50
ros: at 0 s go to 2,0,1.50
leg 2 of 4 door
ros: at 5 s go to 2,0,-1.50
leg 3 of 4
ros: at 7 s follow 41 poses to 3,0,3.14
leg 4 of 4 bin
ros: at 7 s follow 81 poses to 1,0,3.14
ros: shutdown
`},
		{args: "--leg 4 --namespace r2 --goal-checker precise --ros-args -p use_sim_time:=true", want: `use_sim_time:=true
ros: node r2/basic_navigator
ros: at 0 s go to 3,0,3.14
leg 4 of 4 bin
ros: at 0 s follow 81 poses to 1,0,3.14 precise
ros: shutdown
`},
		{mishap: "refuse 1", status: 1, want: "Nav2 refused to reach the first pose; resume with --leg 1\nros: shutdown"},
		{mishap: "abort 5", status: 1, want: "Nav2 failed to follow the leg; resume with --leg 3\nros: shutdown"},
		{mishap: "interrupt 6", status: 130, want: "stopped; resume with --leg 4\nros: cancel\nros: shutdown"},
		{args: "--leg 5", status: 2, want: "the mission has legs 1 to 4"},
	} {
		cmd := exec.CommandContext(t.Context(), python, append([]string{"-B", "-u", "drive_mission.py", file}, strings.Fields(c.args)...)...)
		cmd.Env = append(os.Environ(), "PYTHONPATH=testdata/ros", "MISHAP="+c.mishap)
		out, err := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != c.status || !strings.Contains(string(out), c.want) {
			t.Errorf("%s%s: %v\n%s", c.args, c.mishap, err, out)
		}
	}
}

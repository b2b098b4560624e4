package words

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/internal/fault"
)

func verdictOn(t *testing.T, text string, rules Rules) (*List, Verdict) {
	t.Helper()
	l, err := Read(strings.NewReader(text), Options{})
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	v, err := Check(t.Context(), l, rules)
	if err != nil {
		t.Fatal(err)
	}
	return l, v
}

// spellings are all one cycle of six words.
var spellings = []string{
	"000\n001\n011\n111\n110\n100\n",
	"\uFEFFMy code\r\n\r\n  000\r\n  001\r\n  011\r\n  111\r\n  110\r\n  100\r\n  000",
	"3\nOOO\nOOX\nOXX\nXXX\nXXO\nXOO\nOOO\n",
	"000 001 011 111 110 100",
	"000, 001, 011,\n111, 110, 100\n",
	"000 -> 001 -> 011 -> 111 -> 110 -> 100",
	"0b000\n0b001\n0b011\n0b111\n0b110\n0b100\n",
	"0\n1\n11\n111\n110\n100\n",
	"0 1 3 7 6 4",
	"[0, 1, 3, 7, 6, 4]",
	"['000', '001', '011', '111', '110', '100']",
	"[(0,0,0),(0,0,1),(0,1,1),(1,1,1),(1,1,0),(1,0,0)]",
	"O O O\nO O X\nO X X\nX X X\nX X O\nX O O\n",
	"1. 000\n2. 001\n3. 011\n4. 111\n5. 110\n6. 100\n",
	"n;binary;Gray\n0;000;000\n1;001;001\n2;010;011\n3;011;111\n4;100;110\n5;101;100\n",
	"b2,b1,b0\n0,0,0\n0,0,1\n0,1,1\n1,1,1\n1,1,0\n1,0,0\n",
	"```json\n" + `[{"a":0,"b":0,"c":0},{"a":0,"b":0,"c":1},{"c":1,"b":1,"a":0},{"a":1,"b":1,"c":1},{"a":1,"b":1,"c":0},{"a":1,"b":0,"c":0}]` + "\n```",
	"step,a,b,c,changed,volts\n,mm,mm,mm,,V\n0,0,0,0,,7\n1,0,0,1,c,3\n2,0,1,1,b,9\n3,1,1,1,a,4\n4,1,1,0,c,6\n5,1,0,0,b,1\n",
	"Rig 2\nstep,lens,heat,on,changed\n0,a,5,no,\n1,a,5,yes,on\n2,a,7,yes,heat\n3,b,7,yes,lens\n4,b,7,no,on\n5,b,5,no,heat\n",
	`{"step":0,"word":"000"}` + "\n" + `{"step":1,"word":"001"}` + "\n" + `{"step":2,"word":"011"}` + "\n" +
		`{"step":3,"word":"111"}` + "\n" + `{"step":4,"word":"110"}` + "\n" + `{"step":5,"word":"100"}`,
}

func TestEverySpellingGetsOneVerdict(t *testing.T) {
	for _, text := range spellings {
		_, v := verdictOn(t, text, Rules{Cycle: true})
		if v.Fault != nil || v.States != 6 || v.Possible.Int64() != 8 || !slices.Equal(v.Changes, []int{2, 2, 2}) || v.Run != 3 {
			t.Errorf("%q: got %+v, %+v", text, v, v.Fault)
		}
	}
}

func TestFirstFault(t *testing.T) {
	const flyBack = "a,b\n1,x\n1,y\n2,x\n2,y\n"
	for _, c := range []struct {
		text  string
		rules Rules
		want  string
	}{
		{"00\n01\n10\n00\n11", Rules{}, "3: 01 to 10 changes 2 positions: position 1, position 2"},
		{"00\n01\n01\n", Rules{}, "3: 01 was already visited on line 2"},
		{"00\n00\n", Rules{}, "2: 00 was already visited on line 1"},
		{"00\n01\n00\n10\n", Rules{}, "3: 00 was already visited on line 1"},
		{"00\n01\n011\n", Rules{}, "3: 011 has a length of 3, and the first state a length of 2"},
		{"0O0\n001\n011\n", Rules{}, "2: 0O0 to 001 changes 2 positions: position 2, position 3"},
		{"0\n1\n2\n", Rules{}, "3: 1 (01) to 2 (10) changes 2 positions: position 1, position 2"},
		{"00\n01\n11\n", Rules{}, ""},
		{"00\n01\n11\n", Rules{Cycle: true}, "3: 11 is not one step from the first state, 00"},
		{"00\n01\n11\n", Rules{Complete: true}, "3: the list ends after 3 of the 4 states"},
		{"gain,heat\n1,20\n2,40\n3,60\n", Rules{}, "3: 1,20 to 2,40 changes 2 positions: gain, heat"},
		{"step,a,b,changed\n0,1,x,\n1,2,y,a\n2,3,z,a\n", Rules{}, "3: 1,x to 2,y changes 2 positions: a, b"},
		{"step,a,changed\n0,1,\n1,2,a\n2,3,a\n", Rules{Complete: true}, ""},
		{"step,a,b\n1,y,p\n2,z,p\n3,x,q\n4,y,q\n5,z,q\n6,x,r\n", Rules{OneWay: []int{0}}, ""},
		{"step,a,b\n1,y,p\n2,z,p\n3,x,q\n4,y,r\n", Rules{OneWay: []int{0}}, "4: z,p to x,q changes 2 positions: a, b"},
		{"step,a,b\n0,y,p\n1,z,p\n2,x,q\n", Rules{OneWay: []int{0}}, "4: z,p to x,q changes 2 positions: a, b"},
		{flyBack, Rules{}, "4: 1,y to 2,x changes 2 positions: a, b"},
		{flyBack, Rules{OneWay: []int{1}, Cycle: true}, ""},
		{"a,b\n1,x\n1,y\n2,y\n2,x\n3,x\n", Rules{Cycle: true}, "6: 3,x is not one step from the first state, 1,x"},
		{"OO\nOX\nXX\nXO\nOO\n", Rules{Rocks: true}, ""},
		{"O\nX\nO\n", Rules{Rocks: true}, ""},
		{"OO\nOX\nXX\nXO\n", Rules{Rocks: true}, "4: the last line must be OO again"},
		{"OO\nOX\nOO\n", Rules{Rocks: true}, "3: the answer ends after 2 of the 4 states"},
		{"OX\nXX\nXO\nOO\nOX\n", Rules{Rocks: true}, "1: the game begins with every hole empty, O, and not with OX"},
		{"OO\nOX\n0X\n", Rules{Rocks: true}, "3: 0X has a letter other than O and X"},
	} {
		got := ""
		if _, v := verdictOn(t, c.text, c.rules); v.Fault != nil {
			got = fmt.Sprintf("%d: %s", v.Fault.Line, v.Fault.Msg)
		}
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestACounterUnderAnUnknownHeadingGetsAWarning(t *testing.T) {
	for heading, warnings := range map[string]int{"No.": 0, "Zeile": 1} {
		if l, v := verdictOn(t, heading+",a,b\n1,5,5\n2,5,7\n3,7,7\n", Rules{}); v.Fault != nil || len(l.Warnings) != warnings {
			t.Errorf("%s: got %+v and %q", heading, v.Fault, l.Warnings)
		}
	}
}

func TestTheRunGoesRoundOnlyAClosedList(t *testing.T) {
	if _, v := verdictOn(t, "000 001 011 111 110", Rules{}); v.Closed || v.Run != 3 {
		t.Errorf("open: %+v", v)
	}
	if _, v := verdictOn(t, "0000 0001 0011 0111 1111 1110 1100 1000 1010 0010", Rules{}); !v.Closed || v.Run != 2 {
		t.Errorf("closed: %+v", v)
	}
}

func TestUnreadableLists(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                     "the list is empty",
		"step,a,changed\n":        "the list is empty",
		"[0, 1":                   "cannot be read",
		"{\"a\":1}\n[":            "line 2: this is not the JSON of one state",
		strings.Repeat("0", 2000): "past the limit of 1024 positions",
	} {
		if _, err := Read(strings.NewReader(text), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}

// FuzzRead holds that a list which passes is a walk.
func FuzzRead(f *testing.F) {
	for _, text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		l, err := Read(strings.NewReader(text), Options{})
		if _, explained := errors.AsType[*fault.Error](err); explained {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		v, err := Check(t.Context(), l, Rules{})
		if err != nil {
			t.Fatal(err)
		}
		for step := 1; step < l.Len() && v.Fault == nil; step++ {
			before, changes := l.Values(nil, step-1), 0
			for i, value := range l.Values(nil, step) {
				if value != before[i] {
					changes++
				}
			}
			if changes != 1 || v.States < l.Len()-1 {
				t.Fatalf("passed with %d changes at step %d, and %d states", changes, step, v.States)
			}
		}
	})
}

func TestAnEmptyFirstWordIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		`{"step":0,"word":""}` + "\n" + `{"step":1,"word":""}`: "line 1: the first word is empty",
		"step,word\n0,\n1,01\n":                                "line 2: the first word is empty",
	} {
		if _, err := Read(strings.NewReader(text), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestListsPastALimit(t *testing.T) {
	if _, err := Read(strings.NewReader(strings.Repeat("0\n", MaxStates+1)), Options{}); err == nil || !strings.Contains(err.Error(), "line 4194306: the list is past the limit") {
		t.Errorf("too many states: got %v", err)
	}
	// Nothing can be read from this file, so its size alone must get it refused.
	file, err := os.OpenFile(filepath.Join(t.TempDir(), "list"), os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	if err := file.Truncate(MaxListBytes + 1); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(file, Options{}); file.Close() != nil || err == nil || !strings.Contains(err.Error(), "past the limit of 128 MiB") {
		t.Errorf("too many bytes: got %v", err)
	}
}

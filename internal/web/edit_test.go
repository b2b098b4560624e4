package web

import (
	"archive/zip"
	"strings"
	"testing"
)

func TestIdentify(t *testing.T) {
	s := newSite(t)
	warehouse := example("map", "warehouse.csv")
	for _, c := range []struct {
		want  string // the fields of each file
		files []part
	}{
		{"map", []part{file("yard.txt", yard)}},
		{"map", []part{file("twice.csv", "#,#,#\nstart,,start\n#,A1,#\n")}},
		{"map", []part{file("cut.pgm", "P5 40 40 255\n\xfe")}},
		{"targets", []part{example("", "picks.csv")}},
		{"targets", []part{file("gap.csv", "order,location\nA,F24\nA,\nB,B01\n")}},
		{"targets", []part{file("bins.txt", "F24\nB01-2\n")}},
		{"targets", []part{file("wrong.csv", "x,y\n1,one\n")}},
		{"targets map", []part{file("either.csv", "0,1\n1,0\n1,1\n")}},
		{"axes", []part{example("", "sweep.yaml")}},
		{"axes", []part{file("axes.csv", "gain,filter\n1,red\n2,blue\n5,\n")}},
		{"axes states targets", []part{file("runs.csv", "sample,heat\nfirst,80\nsecond,20\n")}},
		{"keepout speed-mask map|", []part{example("", "keepout.yaml"), example("", "keepout.pgm")}},
		{"|targets|map", []part{example("", "flat.pgm"), example("", "spills.csv"), example("", "flat.yaml")}},
		{"targets|map", []part{file("a.csv", "bin\nQ1\n"), file("b.csv", "#,#,#\nstart,,Q1\n#,#,#\n")}},
	} {
		for i := range c.files {
			c.files[i].field = "file"
		}
		var got []string
		for _, u := range decode[identified](t, s.post("/v1/identify", append(c.files, warehouse)...).want(t, 200).body).Uploads {
			var fields []string
			for _, use := range u.Uses {
				fields = append(fields, use.Field)
			}
			got = append(got, strings.Join(fields, " "))
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%s could be %q, want %q", c.files[0].file, got, c.want)
		}
	}
	s.post("/v1/identify", example("file", "flat.yaml"), field("as", "keepout")).want(t, 200, `"field":"keepout"`, `"image":"flat.pgm"`)
	s.post("/v1/identify", part{"file", "a.txt", " \n"}).want(t, 400, "a.txt: the file is empty")
	s.post("/v1/identify", part{"file", "a.pdf", "%PDF-1.7\n\x00\x01"}).want(t, 400, "a.pdf")
}

func TestEdit(t *testing.T) {
	s := newSite(t)
	edit := func(change string, parts ...part) []part {
		t.Helper()
		var files []part
		for _, f := range decode[edited](t, s.post("/v1/edit", append(parts, field("change", change))...).want(t, 200).body).Files {
			files = append(files, part{f.Field, f.Name, string(f.Content)})
		}
		return files
	}
	walled := edit(`{"field":"map","paint":[3],"erase":[1]}`, textMap(yard))
	if walled[0] != (part{"map", "floor-edited.txt", "S.*\n#.*\n"}) {
		t.Errorf("the map is now %q", walled)
	}

	// Cell 22,392 is the flat's start.
	onStart := edit(`{"field":"map","paint":[22392]}`, flat()...)
	s.post("/v1/tour", append(onStart, field("start", "5.225,2.975"))...).want(t, 400, "flat-edited.yaml")
	mask := edit(`{"field":"keepout","paint":[22392]}`, flat()...)
	s.post("/v1/tour", flat(mask...)...).want(t, 400, "keep-out")
	if left := edit(`{"field":"keepout","erase":[22392]}`, flat(mask...)...); left != nil {
		t.Errorf("an empty mask is still %d files", len(left))
	}

	for change, want := range map[string]string{
		`{"field":"map","paint":[6]}`:            "no cell 6",
		`{"field":"map","floor":1}`:              "no floor 2",
		`{"field":"map","right":[0]}`:            "thin walls",
		`{"field":"targets","rows":[{"row":0}]}`: "0 lists",
		`{"field":"zone"}`:                       "zone",
		`{"feild":"map"}`:                        "feild",
	} {
		s.post("/v1/edit", textMap(yard), field("change", change)).want(t, 400, want)
	}
}

func TestDownloadsOfARun(t *testing.T) {
	s := newSite(t)
	next := s.stream(t.Context(), "/v1/tour", example("map", "warehouse.csv"), example("targets", "picks.csv"), field("group", "order"))
	run := "/v1/runs/" + next("start").ID
	next("end")
	one := s.get(run+"/waypoints?group=2").want(t, 200)
	if warning := one.header.Get(warningHeader); !strings.Contains(warning, "has no scale") {
		t.Errorf("Nav2's file of a map with no scale comes with the warning %q", warning)
	}
	if warning := s.get(run+"/csv").want(t, 200).header.Get(warningHeader); warning != "" {
		t.Errorf("the table comes with the warning %q", warning)
	}
	all := s.get(run+"/waypoints?group=all").want(t, 200).body
	second := must[*zip.Reader](t)(zip.NewReader(strings.NewReader(all), int64(len(all)))).File[1]
	if second.Name != "2-SO-1042.yaml" || int(second.UncompressedSize64) != len(one.body) {
		t.Errorf("the second file is %s, of %d bytes", second.Name, second.UncompressedSize64)
	}
}

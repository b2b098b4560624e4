package spell

import "testing"

func TestDecimal(t *testing.T) {
	for _, c := range []struct {
		v        float64
		decimals int
		want     string
	}{
		{0, 3, "0"}, {-0.0001, 3, "0"}, {8, 6, "8"}, {-1.5708, 4, "-1.5708"}, {0.05, 9, "0.05"},
		{0.9996, 3, "1"}, {100.004, 3, "100.004"}, {2.5, 0, "3"}, {1e15, 9, "1000000000000000"},
	} {
		if got := Decimal(c.v, c.decimals); got != c.want {
			t.Errorf("Decimal(%v, %d) = %s, want %s", c.v, c.decimals, got, c.want)
		}
	}
}

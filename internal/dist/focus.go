package dist

// A focus is a flood from the point that a ruler is asked about again and again.
// A search for a better route asks so whenever it holds one end of a long edge,
// and each A* would cover much the same ground. The flood advances only as far as
// those searches have paid for.
type focus struct {
	*search
	point    int32
	searches int   // made from point since the focus came there
	top      int64 // of the flood's next bucket
	credit   int   // cells that the flood may still expand
}

// worthAFocus is the size of a search, in cells, below which it is not worth
// moving the focus.
const worthAFocus = 48

// within answers as [graph.Ruler.Within] does, if the flood has come far enough.
func (f *focus) within(a int32, cell int, limit int64) (d int64, known bool) {
	if a != f.point || f.searches < 2 {
		return 0, false
	}
	settled := f.top - Straight // marks above this are final, and no other will get there
	if mark := f.marks[cell]; mark > settled {
		return f.base - mark, true
	}
	return limit, f.base-settled >= limit
}

// charge books a search from point a, and returns the cells that it floods for it.
func (f *focus) charge(s *Space, a int32, expanded int) (flooded int) {
	if expanded < worthAFocus {
		return 0
	}
	if a != f.point {
		f.point, f.searches, f.credit = a, 0, 0
	}
	f.credit += floodsPerSearch * expanded / 2
	f.searches++
	if f.searches < 2 {
		return 0
	}
	if f.searches == 2 {
		if f.search == nil {
			f.search = s.borrow()
		}
		f.top = f.beginAt(s.points[a])
	}
	for ; f.credit > 0 && f.waiting(); f.top -= Straight {
		f.credit, flooded = f.credit-len(f.buckets[0]), flooded+len(f.buckets[0])
		f.advance(f.top, nil)
	}
	return flooded
}

package anneal

import "slices"

func (e *exchanges) step(temperature float64) bool {
	allowance := e.random.allowance(temperature)
	a := int32(e.random.below(len(e.Jobs)))
	e.work += 40
	switch e.random.below(64) {
	case 0:
		return e.toSpare(a, allowance, temperature)
	case 1:
		if e.crewed || len(e.Robots) > 1 {
			return e.changeRobot(e.tripOf[a], allowance, temperature)
		}
	case 2:
		return e.refine(e.tripOf[a])
	}
	return e.evenTrade(a, allowance, temperature) || e.unevenTrade(a, allowance, temperature)
}

// evenTrade tries job a for each of a run of others.
func (e *exchanges) evenTrade(a int32, allowance, temperature float64) bool {
	const partners = 64
	detours := e.detoursOf(e.rest(a))
	// If a trade gains, so does one of its two jobs, and each gets its turn as the partner. So
	// most are passed over on the word of one row. That leaves out prices, which are paid only rarely.
	limit := int64(allowance)
	if e.Longest || slices.Max(e.broken) > 0 && e.random.below(4) == 0 {
		limit += e.savings[a]
	}
	b := int32(e.random.below(len(e.Jobs)))
	for range min(partners, len(e.Jobs)) {
		b++
		if int(b) == len(e.Jobs) {
			b = 0
		}
		e.work += 5 + int64(len(e.jobPoints[b]))
		if e.sum(detours, b)-e.savings[b] < limit && e.try([]int32{a}, b, []int32{b}, allowance, temperature) {
			return true
		}
	}
	return false
}

// unevenTrade tries to give job a to some other trips, for nothing or with a second job for one.
func (e *exchanges) unevenTrade(a int32, allowance, temperature float64) bool {
	const partners = 4
	own := e.batches[e.tripOf[a]].jobs
	for range partners {
		b, mate := int32(e.random.below(len(e.Jobs))), own[e.random.below(len(own))]
		if e.try([]int32{a}, b, nil, allowance, temperature) || mate != a && e.try([]int32{a, mate}, b, []int32{b}, allowance, temperature) {
			return true
		}
	}
	return false
}

// try makes a trade with the trip of job b, if it is promising and turns out well.
func (e *exchanges) try(out []int32, b int32, back []int32, allowance, temperature float64) bool {
	own, other := e.tripOf[out[0]], e.tripOf[b]
	return own != other && e.promising(out, other, back, allowance) && e.trade(own, out, other, back, allowance, temperature)
}

// promising reports whether giving one or two jobs to another trip, for one of its
// own or none, seems to raise the energy by less than allowance.
func (e *exchanges) promising(out []int32, other int32, back []int32, allowance float64) bool {
	own, c := e.tripOf[out[0]], &e.scratch
	c.reset()
	for _, j := range out {
		c.include(&e.Jobs[j], 1)
	}
	for _, j := range back {
		c.include(&e.Jobs[j], -1)
	}
	allowance -= e.loadRise(other, c.load)
	for d := range c.load {
		c.load[d] = -c.load[d]
	}
	allowance -= e.loadRise(own, c.load)
	e.work += 50
	// An overload often costs more than the jobs' trips would save without them.
	saved := e.savings[out[0]] + e.savings[out[len(out)-1]]*int64(len(out)-1)
	if len(back) > 0 {
		saved += e.savings[back[0]]
	}
	if allowance < -float64(saved) && !e.crewed && !e.ranged {
		return false
	}

	giver, taker := e.rest(out[0]), &e.batches[other].host
	if len(back) > 0 {
		taker = e.rest(back[0])
	}
	ownRise, otherRise := giver.route.cost-e.trips[own].cost, taker.route.cost-e.trips[other].cost
	if len(out) > 1 {
		ownRise += e.rest(out[1]).route.cost - e.trips[own].cost
	}
	rise := func() float64 {
		return e.costRise(&e.trips[own], ownRise, -c.dwell) + e.costRise(&e.trips[other], otherRise, c.dwell)
	}
	if len(back) > 0 {
		ownRise += e.estimate(giver, back[0])
	}
	if rise() >= allowance {
		return false
	}
	for _, j := range out {
		otherRise += e.estimate(taker, j)
	}
	return rise() < allowance
}

// trade exchanges jobs between two trips if that raises the energy by less than allowance.
func (e *exchanges) trade(own int32, out []int32, other int32, back []int32, allowance, temperature float64) bool {
	const kicks = 8 // the most for a route that is only proposed
	likes := [2]*route{e.batches[own].route, e.batches[other].route}
	for i, leaving := range [2][]int32{out, back} {
		if len(leaving) > 0 {
			likes[i] = e.rest(leaving[0]).route
		}
	}
	first, second := &e.sides[0], &e.sides[1]
	first.trip, first.out = own, append(first.out[:0], out...)
	second.trip, second.out = other, append(second.out[:0], back...)
	e.propose(first, second.out, likes[0])
	e.propose(second, first.out, likes[1])
	rise := func() float64 {
		defer e.undo()
		e.book(first, second.out)
		e.book(second, first.out)
		return e.rise
	}
	miss := rise() - allowance
	if miss >= 0 && miss < 2*temperature {
		// The trips that stand have had many kicks, so a near miss deserves some too.
		for _, s := range [2]*side{first, second} {
			if s.route.kicks < kicks {
				s.route = e.kick(s.key, s.route)
			}
		}
		miss = rise() - allowance
	}
	if miss >= 0 {
		return false
	}
	e.commit(first, second.out)
	e.commit(second, first.out)
	e.keep()
	return true
}

// toSpare tries job a in a trip of its own.
func (e *exchanges) toSpare(a int32, allowance, temperature float64) bool {
	spare := e.spareBatch(int32(e.random.below(len(e.Robots))))
	out := []int32{a}
	return spare >= 0 && e.promising(out, spare, nil, allowance) && e.trade(e.tripOf[a], out, spare, nil, allowance, temperature)
}

// changeRobot tries to give a whole trip to another robot, for that robot's trip if it may have only one.
func (e *exchanges) changeRobot(trip int32, allowance, temperature float64) bool {
	robot := int32(e.random.below(len(e.Robots)))
	if robot == e.trips[trip].robot {
		return false
	}
	other := robot
	if e.Repeat {
		other = e.spareBatch(robot)
	}
	return e.trade(trip, slices.Clone(e.batches[trip].jobs), other, slices.Clone(e.batches[other].jobs), allowance, temperature)
}

// refine tries to shorten a trip's route.
func (e *exchanges) refine(trip int32) bool {
	b, s := &e.batches[trip], &e.sides[0]
	if b.route.kicks > 4*len(b.route.points) {
		return false
	}
	s.trip, s.out, s.jobs, s.key = trip, s.out[:0], append(s.jobs[:0], b.jobs...), b.key
	s.route = e.kick(b.key, b.route)
	if s.route == b.route {
		return false
	}
	e.commit(s, nil)
	e.keep()
	return true
}

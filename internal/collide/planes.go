package collide

// Planes is the surfaces that stopped a move.
type Planes struct {
	count int
	all   [mostPlanes]plane
}

const (
	mostPlanes = 8
	// planeSlack is how far a solution may miss a plane by rounding, in metres or m/s.
	planeSlack = 1e-9
)

// Len is how many surfaces there are.
func (ps *Planes) Len() int { return ps.count }

// setCone copies which way some surfaces face, and has them all pass through the origin.
func (ps *Planes) setCone(other *Planes) {
	ps.count = other.count
	for i := range other.count {
		ps.all[i] = plane{normal: other.all[i].normal}
	}
}

// add appends a plane, and drops the oldest if there is no space.
func (ps *Planes) add(normal Vec, offset float64) {
	if ps.count == mostPlanes {
		ps.count = copy(ps.all[:], ps.all[1:])
	}
	ps.all[ps.count] = plane{normal, offset}
	ps.count++
}

// Clip takes from a velocity as little as stops it going into any of the surfaces, which pass through the origin.
func (ps *Planes) Clip(velocity Vec) Vec {
	if ps.count == 0 {
		return velocity
	}
	clipped, _ := ps.nearest(velocity)
	return clipped
}

func (ps *Planes) allow(x Vec) bool {
	for _, p := range ps.all[:ps.count] {
		if p.height(x) < -planeSlack {
			return false
		}
	}
	return true
}

// nearest finds the nearest point to x that is on the free side of every plane. That point lies on at
// most three of them, so it tries each one, each pair and each three. Pushing out of one plane after
// another would take for ever in a sharp corner.
func (ps *Planes) nearest(x Vec) (best Vec, ok bool) {
	const parallel = 1e-10 // the squared sine of an angle
	if ps.allow(x) {
		return x, true
	}
	planes := ps.all[:ps.count]
	for _, p := range planes {
		if h := p.height(x); h < 0 {
			if on := x.Along(p.normal, -h); ps.allow(on) {
				return on, true
			}
		}
	}
	consider := func(y Vec) {
		if d, e := y.Sub(x), best.Sub(x); ps.allow(y) && (!ok || d.Dot(d) < e.Dot(e)) {
			best, ok = y, true
		}
	}
	for i, p := range planes {
		for j, q := range planes[:i] {
			crease := p.normal.Cross(q.normal)
			square := crease.Dot(crease)
			if square < parallel {
				continue
			}
			on := x.Along(q.normal.Cross(crease), -p.height(x)/square).Along(crease.Cross(p.normal), -q.height(x)/square)
			consider(on)
			for _, r := range planes[:j] {
				if along := r.normal.Dot(crease); mul(along, along) > parallel {
					consider(on.Along(crease, -r.height(on)/along))
				}
			}
		}
	}
	return best, ok
}

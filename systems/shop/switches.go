package shop

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/systems/state"
)

// NoticeSwitches wakes a loose product that is on, in or beside any of some pieces that have appeared or vanished.
// It is moved clear, or goes back to its shelf if it is crushed. Rest is the level without those that have appeared.
func NoticeSwitches(w *state.World, row int32, switched []bool, rest collide.View) {
	all := &w.Products
	if !all.States[row].Phase.Traits().Physics || all.Roles[row] != components.Authority {
		return
	}
	m, toFeet := moverIn(w, w.Serial.Level())
	feet := collide.Wide(&all.Positions[row].Vec3).Add(toFeet)
	if !m.Beside(feet, switched) {
		return
	}
	all.Due[row], all.Goods[row].Moving = state.AtOnce, true
	if out, escapes := m.Evict(feet, rest); !escapes {
		reshelve(w, row)
	} else if out != feet {
		out.Sub(toFeet).Store(&all.Positions[row].Vec3)
		Reindex(w, row)
	}
}

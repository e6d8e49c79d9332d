description: A built catacomb of chapels, ossuaries, cisterns and pillared halls, packed wall to wall.
extends: [base/grammar, base/cycles, base/architecture, base/population, base/undead]

map: {layout: grid}
path: {steps: {min: 14, max: 17}}
branches: {rooms: {min: 22, max: 26}}
corridors: {mode: straight, width: 1}

# Locked doors that show the way, and long walks for their keys.
productions:
  buildup:
    lock_first: {weight: 12, flow: lock_first}
    two_routes: {weight: 6, flow: two_routes}
  escalation:
    lock_first: {weight: 3, flow: lock_first}
    two_routes: {weight: 2, flow: two_routes}
    hub: {weight: 1, flow: hub}
  # The flows take many of the side rooms, so more of the others hold treasure.
  side_trip:
    treasure: {weight: 5}
    guarded_treasure: {weight: 6}

rules:
  approach_leads_on: {rooms: {before: {is: boss, steps: 3}}, reversals: {max: 1}}

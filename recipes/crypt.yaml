description: A built catacomb of chapels, ossuaries, cisterns and pillared halls, packed wall to wall.
extends: [base/grammar, base/architecture, base/population, base/undead]

map: {layout: grid}
path: {steps: {min: 14, max: 17}}
branches: {rooms: {min: 22, max: 26}}
corridors: {mode: straight, width: 1}

rules:
  approach_leads_on: {rooms: {before: {is: boss, steps: 3}}, reversals: {max: 1}}

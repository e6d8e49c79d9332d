description: A built catacomb of chapels, ossuaries, cisterns and pillared halls, packed wall to wall.
extends: [base/grammar, base/cycles, base/architecture, base/population, base/undead]

map:
  layout: grid
  regularity: 90
  chain: [ring, ring, star, star, star, spiral, spiral, gallery, gallery, winding]
terrains:
  foul_water: {tile: chasm, color: "#5b8a5e"}
features:
  canal: {form: river, terrain: deep_water, bridge: bridge, width: 3, chance: 16, group: depths}
  sewer: {form: river, terrain: foul_water, shore: mud, bridge: bridge, width: 3, chance: 14, group: depths}
  great_rift: {form: river, bridge: bridge, width: {min: 3, max: 5}, chance: 16, group: depths}
  reservoir: {form: lake, terrain: deep_water, bridge: bridge, size: {min: 20, max: 30}, chance: 18, group: depths}
  sump: {form: lake, terrain: foul_water, shore: mud, bridge: bridge, size: {min: 16, max: 26}, chance: 12, group: depths}
  charnel_pit: {form: lake, bridge: bridge, size: {min: 18, max: 28}, chance: 18, group: depths}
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

# Each wing keeps to a style, and most styles are for the dead.
rooms: {unity: 85, variety: 50}
shapes:
  columbarium: {weight: 3, outline: round, size: {min: 7, max: 11}, pillars: ring}
  loculi: {weight: 6, outline: niches, size: {min: 7}, pillars: tombs, terrain: {pillars: tomb}}
  martyrium: {weight: 4, outline: apse, size: {min: 7}, pillars: tombs, terrain: {pillars: tomb}}
  mausoleum: {weight: 4, outline: octagon, size: {min: 7}, pillars: tombs, terrain: {pillars: tomb}}
  ossuary: {weight: 9}
  tombs: {weight: 6}
  room: {weight: 3}
  ell: {weight: 1}
  tee: {weight: 1}
  font: {weight: 1}
  impluvium: {weight: 1}
  rift: {weight: 1}
  cave: {weight: 1}
  grotto: {weight: 1}
  fissure: {weight: 1}
roles:
  chamber:
    shapes: [room, octagon, rotunda, crossing, ell, tee, ossuary, four_posts, font, impluvium, tombs, rift,
             columbarium, loculi, martyrium, mausoleum]
  guardroom: {shapes: [room, four_posts, bastion, tee, ell, rift, loculi, columbarium]}
  lair: {shapes: [cave, grotto, dripstone, fissure, tombs, loculi, martyrium, mausoleum]}

rules:
  approach_leads_on: {rooms: {before: {is: boss, steps: 3}}, reversals: {max: 1}}

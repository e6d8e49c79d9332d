description: What keeps a temple. It builds on base/population.
extends: base/terrain

# The desert has taken some temples, and the jungle others.
growth:
  cinders: {terrain: ash, share: 60, size: {min: 20, max: 60}, habitat: {beside: lava}}
  desert: {terrain: sand, chance: 40, share: 80, size: {min: 30, max: 90}}
  fallen_roof: {terrain: rubble, chance: 50, share: 40, size: {min: 20, max: 60}}
  jungle: {terrain: grass, chance: 40, share: 80, size: {min: 30, max: 90}}
  seepage: {terrain: moss, chance: 40, share: 90, size: {min: 30, max: 80}, habitat: {water: true}}

bestiary:
  bat:
    description: Flits over pits, and rests between swoops.
    cost: 1
    weight: 10
    group: {min: 2, max: 4}
    habitat: {not: [guardroom, vault, boss]}
    lives_with: [ooze, asp]
  ooze:
    description: Splits in two when cut.
    cost: 1
    weight: 8
    group: {min: 2, max: 3}
    habitat: {not: [guardroom, boss]}
  asp:
    description: Darts along any row that it shares with its prey.
    cost: 2
    weight: 8
    group: {min: 1, max: 3}
    habitat: {water: false}
  pool_lurker:
    description: Surfaces to spit, and dives again.
    cost: 2
    weight: 20
    spot: water
    group: {min: 1, max: 2}
    lives_with: [bat, ooze]
  clay_soldier:
    description: Its shield stops every blow from the front.
    cost: 3
    weight: 12
    group: {min: 1, max: 3}
    lives_with: [watching_eye, fire_priest]
  watching_eye:
    description: Turns on its plinth, and burns what it sees.
    cost: 3
    weight: 6
    spot: corner
    group: {min: 1, max: 2}
    habitat: {is: [hall, guardroom, vault]}
  fire_priest:
    description: Appears, throws a flame, and is gone.
    cost: 4
    weight: 6
    habitat: {tension: {min: 35}}
  bronze_warden:
    description: Swings a chain across half the room, and is slow to haul it back.
    boss: true
    cost: 8
    habitat: {not: boss}
    followers: {clay_soldier: {min: 0, max: 2}}
  mother_of_asps:
    description: Only her tail can be hurt.
    boss: true
    cost: 8
    habitat: {not: boss}
    followers: {asp: {min: 2, max: 3}}
  waking_idol:
    description: Pull off its mask with the grapple, then strike the face.
    boss: true
    cost: 16
    habitat: {is: boss}
    followers: {watching_eye: 2}
  sun_serpent:
    description: Circles out of reach until the grapple drags it down.
    boss: true
    cost: 16
    habitat: {is: boss}
    followers: {bat: {min: 2, max: 4}}

hazards:
  sliding_blade:
    description: Shoots along the wall at whoever lines up with it.
    spot: corner
    group: {min: 2, max: 4}
  dart_slit:
    description: Fires across the room at a steady beat.
    weight: 8
    spot: wall
    group: {min: 1, max: 2}
  cracked_tile:
    description: Bears one crossing.
    weight: 8
    spot: way
    group: {min: 2, max: 3}

loot:
  temple_map:
    description: Shows every room, but not what is in it.
    weight: 5
    spot: wall
    habitat: {is: [cell, guardroom, trial]}
  fire_pots:
    description: Three, which break cracked walls.
    spot: wall
  life_vessel:
    description: Makes its finder hardier for good.
    weight: 60
    spot: focus
    habitat: {is: [cache, boss]}

props:
  clay_pot: {weight: 24, spot: corner, group: {min: 1, max: 3}}
  statue: {weight: 10, spot: wall, group: 2}
  brazier: {weight: 30, spot: corner, group: 2, habitat: {is: [entry, exit, antechamber, boss]}}
  offering_bowl: {weight: 30, habitat: {beside: statue}}
  creeper: {weight: 30, spot: wall, group: {min: 1, max: 3}, habitat: {terrain: [grass, moss]}}
  healing_spring: {weight: 80, spot: focus, habitat: {is: shrine}}

skills:
  read_glyphs:
    text: Reads a tablet that tells of the way ahead.
    charges: 2
    thing: stone_tablet
    signals: hint

quests:
  the_cold_altar:
    text: The altar's fire has gone out. Bring it an ember, and the idol will be weakened.
    chance: 50
    optional: true
    steps:
      - {thing: last_ember, prefer: {place: branch, not: dense}, gives: ember}
      - {thing: cold_altar, prefer: {is: [antechamber, hall]}, takes: ember, signals: boss_weakened}

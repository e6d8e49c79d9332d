description: What haunts a crypt. It builds on base/population.
extends: base/terrain

# Each kind but the damp is in some dungeons only, so that one is a charnel house and the next has caved in.
growth:
  cave_in: {terrain: rubble, chance: 35, share: 12, size: {min: 30, max: 100}, habitat: {not: safe}}
  charnel: {terrain: bones, chance: 60, share: 18, size: {min: 25, max: 80}, habitat: {not: safe}}
  damp: {terrain: moss, share: 50, size: {min: 20, max: 70}, habitat: {beside: deep_water}}
  grave_mould: {terrain: fungus, chance: 25, share: 12, size: {min: 30, max: 110}, habitat: {not: safe}}

bestiary:
  rat:
    description: Bold in a pack, but flees from fire.
    cost: 1
    weight: 8
    group: {min: 2, max: 4}
    habitat: {not: [guardroom, vault, boss]}
  skeleton:
    description: Fights until smashed. Clubs beat blades.
    cost: 2
    weight: 14
    group: {min: 1, max: 3}
    lives_with: [skeleton_archer, zombie]
  skeleton_archer:
    description: Shoots from the wall, and is weak up close.
    cost: 3
    weight: 6
    spot: wall
    group: {min: 1, max: 2}
  zombie:
    description: Slow. It grabs, and does not let go.
    cost: 2
    weight: 8
    group: {min: 1, max: 3}
    lives_with: [rat, drowned_one]
  drowned_one:
    description: Lies under the water, and drags waders down.
    cost: 3
    weight: 14
    spot: water
    group: {min: 1, max: 2}
  ghoul:
    description: Its claws numb. It carries off the fallen.
    cost: 4
    weight: 8
    group: {min: 1, max: 3}
    habitat: {is: [lair, hall, cell]}
    lives_with: rat
  tomb_guardian:
    description: A stone warrior that never leaves its room.
    cost: 5
    habitat: {is: [guardroom, vault]}
    lives_with: skeleton
  necromancer:
    description: Hides behind the dead, and raises them again.
    cost: 5
    weight: 4
    habitat: {tension: {min: 45}}
    followers: {skeleton: {min: 2, max: 3}, zombie: {min: 0, max: 2}}
  wraith:
    description: Drifts through walls, and shuns bright light.
    cost: 8
    weight: 6
    habitat: {depth: {min: 3}}
    lives_with: [necromancer, skeleton]
  bone_knight:
    description: Challenges the strongest to single combat.
    boss: true
    cost: 8
    habitat: {not: boss}
    followers: {skeleton: {min: 1, max: 3}, skeleton_archer: {min: 0, max: 1}}
  ghoul_matriarch:
    description: Will trade safe passage for fresh meat.
    boss: true
    cost: 8
    habitat: {not: boss}
    followers: {ghoul: {min: 1, max: 2}}
  lich:
    description: Talks first, then kills the spellcasters.
    boss: true
    cost: 16
    habitat: {is: boss}
    followers: {skeleton: {min: 2, max: 4}, skeleton_archer: {min: 1, max: 2}}
    lives_with: [necromancer, wraith]

hazards:
  cursed_glyph:
    description: Weakens whoever steps on it. Can be scraped off.
    weight: 7
    spot: way
    habitat: {tension: {min: 30}}
  grave_gas:
    description: Chokes, and explodes near a flame.
    weight: 4
    group: {min: 2, max: 3}

loot:
  holy_water:
    description: One flask, which burns the undead.
    weight: 6
    spot: wall
  burial_mask:
    description: Beaten gold. The dead know who wears it.
    weight: 15
    spot: wall
    habitat: {is: [vault, cache, boss]}

props:
  sarcophagus: {weight: 10, spot: wall, habitat: {not: safe}}
  urn: {weight: 8, spot: corner, group: {min: 1, max: 2}}
  bone_pile: {weight: 20, habitat: {is: [lair, cell, miniboss]}}
  altar: {weight: 60, spot: focus, habitat: {is: shrine}}
  brazier: {weight: 25, spot: corner, habitat: {is: [boss, antechamber, entry, exit]}}
  grave_candles: {weight: 25, group: {min: 1, max: 2}, habitat: {beside: tomb}}
  skull_heap: {weight: 40, group: {min: 1, max: 2}, habitat: {terrain: bones}}
  mooring_post: {weight: 20, habitat: {beside: deep_water}}

skills:
  turn_undead:
    text: Quiets a tomb whose dead will not lie still.
    charges: 2
    thing: restless_tomb
    gives: grave_goods

quests:
  lay_to_rest:
    text: A ghost begs you to find its bones and return them to its tomb.
    optional: true
    steps:
      - {thing: pleading_ghost, prefer: {place: path, not: dense}}
      - {thing: scattered_bones, prefer: {place: branch}, gives: saints_bones}
      - {thing: empty_tomb, prefer: {not: dense}, takes: saints_bones, gives: blessing}
  the_silent_bell:
    text: The funeral bell has lost its clapper. Ring it, and the lich will be weakened.
    chance: 60
    optional: true
    steps:
      - {thing: fallen_sexton, prefer: {place: branch}, gives: clapper}
      - {thing: funeral_bell, prefer: {is: [hall, antechamber]}, takes: clapper, signals: boss_weakened}
  the_cold_lamp:
    text: The vigil lamp has gone out. Carry a flame to it from the embalmer's fire.
    chance: 40
    optional: true
    steps:
      - {thing: embalmers_fire, prefer: {place: branch}, gives: vigil_flame}
      - {thing: vigil_lamp, prefer: {is: safe, not: entry}, takes: vigil_flame, signals: vigil_kept}

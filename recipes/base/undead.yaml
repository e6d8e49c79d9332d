description: What haunts a crypt. It builds on base/population.

bestiary:
  rat: {cost: 1, weight: 8, group: {min: 2, max: 4}, habitat: {not: [guardroom, vault, boss]}}
  skeleton: {cost: 2, weight: 14, group: {min: 1, max: 3}, lives_with: [skeleton_archer, zombie]}
  skeleton_archer: {cost: 3, weight: 6, spot: wall, group: {min: 1, max: 2}}
  zombie: {cost: 2, weight: 8, group: {min: 1, max: 3}, lives_with: [rat, drowned_one]}
  drowned_one: {cost: 3, weight: 14, spot: water, group: {min: 1, max: 2}}
  ghoul:
    cost: 4
    weight: 8
    group: {min: 1, max: 3}
    habitat: {is: [lair, hall, cell]}
    lives_with: rat
  tomb_guardian: {cost: 5, habitat: {is: [guardroom, vault]}, lives_with: skeleton}
  necromancer:
    cost: 5
    weight: 4
    habitat: {tension: {min: 45}}
    followers: {skeleton: {min: 2, max: 3}, zombie: {min: 0, max: 2}}
  wraith: {cost: 8, weight: 6, habitat: {depth: {min: 3}}, lives_with: [necromancer, skeleton]}
  bone_knight:
    boss: true
    cost: 8
    habitat: {not: boss}
    followers: {skeleton: {min: 1, max: 3}, skeleton_archer: {min: 0, max: 1}}
  ghoul_matriarch: {boss: true, cost: 8, habitat: {not: boss}, followers: {ghoul: {min: 1, max: 2}}}
  lich:
    boss: true
    cost: 16
    habitat: {is: boss}
    followers: {skeleton: {min: 2, max: 4}, skeleton_archer: {min: 1, max: 2}}
    lives_with: [necromancer, wraith]

hazards:
  cursed_glyph: {weight: 7, spot: way, habitat: {tension: {min: 30}}}
  grave_gas: {weight: 4, group: {min: 2, max: 3}}

loot:
  holy_water: {weight: 6, spot: wall}
  burial_mask: {weight: 15, spot: wall, habitat: {is: [vault, cache, boss]}}

props:
  sarcophagus: {weight: 10, spot: wall, habitat: {not: safe}}
  urn: {weight: 8, spot: corner, group: {min: 1, max: 2}}
  bone_pile: {weight: 20, habitat: {is: [lair, cell, miniboss]}}
  altar: {weight: 60, spot: focus, habitat: {is: shrine}}
  brazier: {weight: 25, spot: corner, habitat: {is: [boss, antechamber, entry, exit]}}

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

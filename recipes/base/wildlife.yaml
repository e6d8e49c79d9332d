description: What lives in caves. It builds on base/population.

bestiary:
  bat: {cost: 1, weight: 10, group: {min: 2, max: 5}, habitat: {not: [guardroom, vault]}}
  cave_spider: {cost: 2, weight: 10, spot: wall, group: {min: 1, max: 3}, habitat: {water: false}}
  goblin: {cost: 2, weight: 10, group: {min: 2, max: 4}, lives_with: bat}
  goblin_shaman:
    cost: 4
    weight: 5
    habitat: {tension: {min: 35}}
    followers: {goblin: {min: 2, max: 3}}
  blind_eel: {cost: 2, weight: 14, spot: water, group: {min: 1, max: 3}, lives_with: [bat, giant_crab]}
  giant_crab: {cost: 4, weight: 8, habitat: {water: true}}
  spore_walker: {cost: 3, weight: 6, group: {min: 1, max: 2}, lives_with: [bat, cave_spider]}
  cave_bear: {cost: 7, weight: 10, habitat: {is: lair}, lives_with: bat}
  troll: {cost: 9, weight: 6, habitat: {depth: {min: 3}}, lives_with: goblin}
  brood_mother:
    boss: true
    cost: 8
    habitat: {not: boss}
    followers: {cave_spider: {min: 2, max: 4}}
  goblin_chief:
    boss: true
    cost: 7
    habitat: {not: boss}
    followers: {goblin: {min: 2, max: 4}}
    lives_with: goblin_shaman
  lake_hydra:
    boss: true
    weight: 30
    cost: 18
    habitat: {is: boss, water: true}
    followers: {blind_eel: {min: 1, max: 3}, giant_crab: {min: 1, max: 2}}
  deep_wyrm: {boss: true, cost: 20, habitat: {is: boss}, followers: {bat: {min: 3, max: 6}}}

hazards:
  spike_trap: {habitat: {is: [guardroom, vault, trial]}}
  web: {weight: 8, spot: way, group: {min: 1, max: 3}, habitat: {water: false}}
  spore_cloud: {weight: 6, group: {min: 1, max: 3}}

loot:
  scroll: {weight: 1}
  healing_moss: {weight: 10, spot: wall}
  raw_gem: {weight: 8, spot: wall, habitat: {not: shrine}}

props:
  torch: {habitat: {is: [entry, guardroom]}}
  glowing_fungus: {weight: 14, spot: wall, group: {min: 1, max: 3}}
  crystal: {weight: 6, spot: corner, group: {min: 1, max: 2}}
  gnawed_bones: {weight: 25, habitat: {is: [lair, miniboss, boss]}}
  totem: {weight: 60, spot: focus, habitat: {is: shrine}}

skills:
  climbing:
    text: Reaches a ledge that others cannot.
    charges: 3
    weight: 20
    repeat: once_per_actor
    thing: high_ledge
    gives: geode

quests:
  the_lost_survey:
    text: A hurt surveyor asks you to find her notes and leave them at the expedition's camp.
    optional: true
    steps:
      - {thing: hurt_surveyor, prefer: {place: path, not: dense}}
      - {thing: dropped_satchel, prefer: {place: branch}, gives: survey_notes}
      - {thing: camp, prefer: {not: dense}, takes: survey_notes, signals: survey_delivered}
  the_stolen_egg:
    text: Goblins have stolen an egg. Put it back in its nest.
    chance: 60
    optional: true
    steps:
      - {thing: goblin_sack, prefer: {is: guardroom}, gives: wyrm_egg}
      - {thing: empty_nest, prefer: {is: lair}, takes: wyrm_egg, gives: wyrm_scale}

description: What lives in caves. It builds on base/population.
extends: base/terrain

# Few dungeons have the same mix of these.
growth:
  ashfall: {terrain: ash, share: 100, size: {min: 40, max: 120}, habitat: {beside: [ash, lava]}}
  dunes: {terrain: sand, chance: 25, share: 15, size: {min: 100, max: 260}, habitat: {water: false}}
  fungus_bed: {terrain: fungus, chance: 40, share: 12, size: {min: 80, max: 240}}
  kills: {terrain: bones, share: 70, size: {min: 15, max: 45}, habitat: {is: [lair, miniboss, boss]}}
  moss_bank: {terrain: moss, chance: 55, share: 50, size: {min: 50, max: 160}, habitat: {water: true}}
  scree: {terrain: rubble, chance: 30, share: 18, size: {min: 30, max: 100}}

bestiary:
  bat:
    description: Swarms round lights, and puts them out.
    cost: 1
    weight: 10
    group: {min: 2, max: 5}
    habitat: {not: [guardroom, vault]}
  cave_spider:
    description: Drops on whoever walks last. Venomous.
    cost: 2
    weight: 10
    spot: wall
    group: {min: 1, max: 3}
    habitat: {water: false}
  goblin:
    description: Attacks in numbers, and runs once outnumbered.
    cost: 2
    weight: 10
    group: {min: 2, max: 4}
    lives_with: bat
  goblin_shaman:
    description: Hexes from the rear. If he falls, the rest flee.
    cost: 4
    weight: 5
    habitat: {tension: {min: 35}}
    followers: {goblin: {min: 2, max: 3}}
  blind_eel:
    description: Strikes at any splash.
    cost: 2
    weight: 14
    spot: water
    group: {min: 1, max: 3}
    lives_with: [bat, giant_crab]
  giant_crab:
    description: Armoured, except for its belly.
    cost: 4
    weight: 8
    habitat: {water: true}
  spore_walker:
    description: A walking fungus that bursts when cut.
    cost: 3
    weight: 6
    group: {min: 1, max: 2}
    lives_with: [bat, cave_spider]
  cave_bear:
    description: Guards its den, but can be lured off with food.
    cost: 7
    weight: 10
    habitat: {is: lair}
    lives_with: bat
  troll:
    description: Heals any wound that is not burnt.
    cost: 9
    weight: 6
    habitat: {depth: {min: 3}}
    lives_with: goblin
  brood_mother:
    description: Webs the ways out, then guards her eggs.
    boss: true
    cost: 8
    habitat: {not: boss}
    followers: {cave_spider: {min: 2, max: 4}}
  goblin_chief:
    description: A bully who bargains once he bleeds.
    boss: true
    cost: 7
    habitat: {not: boss}
    followers: {goblin: {min: 2, max: 4}}
    lives_with: goblin_shaman
  lake_hydra:
    description: Each head bites alone. A cut neck grows two.
    boss: true
    weight: 30
    cost: 18
    habitat: {is: boss, water: true}
    followers: {blind_eel: {min: 1, max: 3}, giant_crab: {min: 1, max: 2}}
  deep_wyrm:
    description: Hunts by footfall, and bursts from the floor.
    boss: true
    cost: 20
    habitat: {is: boss}
    followers: {bat: {min: 3, max: 6}}

hazards:
  spike_trap: {habitat: {is: [guardroom, vault, trial]}}
  web:
    description: Holds fast whoever touches it. Burns quickly.
    weight: 8
    spot: way
    group: {min: 1, max: 3}
    habitat: {water: false}
  spore_cloud:
    description: Brings coughing and visions. A wet cloth helps.
    weight: 6
    group: {min: 1, max: 3}

loot:
  scroll: {weight: 1}
  healing_moss:
    description: Stops bleeding, and keeps for a day.
    weight: 10
    spot: wall
  raw_gem:
    description: Takes some noisy minutes to chip free.
    weight: 8
    spot: wall
    habitat: {not: shrine}

props:
  torch: {habitat: {is: [entry, guardroom]}}
  glowing_fungus: {weight: 14, spot: wall, group: {min: 1, max: 3}}
  crystal: {weight: 6, spot: corner, group: {min: 1, max: 2}}
  gnawed_bones: {weight: 25, habitat: {is: [lair, miniboss, boss]}}
  puffball: {weight: 40, group: {min: 2, max: 3}, habitat: {terrain: fungus}}
  fumarole: {weight: 40, habitat: {terrain: ash}}
  driftwood: {weight: 25, habitat: {beside: [deep_water, shallows]}}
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
  the_fouled_spring:
    text: Something has fouled the spring. Find the moss that will clear it.
    chance: 40
    optional: true
    steps:
      - {thing: silver_moss_bed, prefer: {place: branch}, gives: silver_moss}
      - {thing: fouled_spring, prefer: {is: safe, not: entry}, takes: silver_moss, signals: spring_cleared}

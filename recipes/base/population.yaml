description: How much each role holds, and the traps, loot, props and skills that suit any dungeon.
extends: base/terrain

play:
  spawn_tiles: {min: 4, max: 8}
  min_skill_rooms: 1

# A dead end pays for the walk, and a key has a guard, in every role that can be or hold one.
roles:
  entry: {loot: {chance: 0}, props: {chance: 100}}
  exit: {enemies: {chance: 0}, hazards: {chance: 0}, loot: {chance: 0}, props: {chance: 100}}
  miniboss:
    enemies: {tactic: boss}
    hazards: {chance: 30}
    loot: {chance: 100}
    props: {chance: 100, draws: {min: 1, max: 2}}
  boss:
    enemies: {tactic: boss, budget: 150}
    hazards: {chance: 50, draws: {min: 1, max: 2}}
    loot: {chance: 100, draws: {min: 1, max: 2}}
    props: {chance: 100, draws: {min: 2, max: 3}}
  shrine: {loot: {chance: 60}, props: {chance: 100, draws: 2}}
  vault:
    enemies: {chance: 50, key_chance: 100, tactic: guard}
    hazards: {chance: 50}
    loot: {chance: 100, draws: {min: 1, max: 3}}
    props: {chance: 40, draws: 1}
  chamber: {enemies: {chance: 55, key_chance: 100}, loot: {chance: 20, dead_end_chance: 100}}
  hall:
    enemies: {chance: 75, key_chance: 100, budget: 130}
    loot: {dead_end_chance: 100}
    props: {chance: 100, draws: {min: 1, max: 3}}
  gallery:
    enemies: {chance: 30, key_chance: 100, budget: 70}
    hazards: {chance: 45}
    loot: {chance: 10, dead_end_chance: 100}
  guardroom: {enemies: {tactic: guard, budget: 80}, hazards: {chance: 5}, loot: {dead_end_chance: 100}}
  lair: {loot: {chance: 50, dead_end_chance: 100}}
  antechamber:
    enemies: {chance: 0, key_chance: 100}
    hazards: {chance: 0}
    loot: {chance: 15, dead_end_chance: 100}
    props: {chance: 100}
  trial:
    enemies: {chance: 0, key_chance: 100, budget: 70}
    hazards: {chance: 100, draws: {min: 1, max: 2}}
    loot: {chance: 30, dead_end_chance: 100}
    skill_chance: 100
  cell:
    enemies: {chance: 25, key_chance: 100, budget: 60}
    loot: {chance: 50, dead_end_chance: 100}
    props: {chance: 50, draws: 1}
  cache:
    enemies: {chance: 0, key_chance: 100}
    loot: {chance: 100, draws: {min: 1, max: 2}}
    props: {chance: 0}

hazards:
  spike_trap:
    description: A loose slab over spikes. Its edge is scuffed.
    spot: way
    group: {min: 1, max: 2}
  loose_ceiling:
    description: Dust trickles down. A loud noise brings the rest.
    weight: 5
  deep_water:
    description: The bottom drops away, and armour sinks.
    spot: water

loot:
  gold:
    description: A purse of worn coins.
    weight: 20
    spot: corner
    habitat: {not: shrine}
  potion:
    description: One draught, which heals a wound.
    spot: wall
  scroll:
    description: One spell, which fades when read.
    weight: 5
    spot: wall
  treasure_chest:
    description: Coin and plate, too heavy for one to carry.
    weight: 40
    spot: wall
    habitat: {is: [vault, cache, miniboss, boss]}

props:
  rubble: {weight: 6, spot: corner, group: {min: 1, max: 2}, habitat: {not: safe}}
  torch: {weight: 8, spot: wall}

skills:
  lockpicking:
    text: Opens a strongbox that has no key.
    charges: 2
    thing: strongbox
    prefer: {place: branch}
    gives: jewels

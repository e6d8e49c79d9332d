description: Who holds each ward of `keep`, whose roles and cluster kinds it names. It builds on base/population.
extends: base/terrain

# Some keeps have stood a siege, or a fire.
growth:
  bedding: {terrain: straw, share: 90, size: {min: 20, max: 50}, habitat: {is: [stable, cell]}}
  breach: {terrain: rubble, chance: 25, share: 40, size: {min: 20, max: 70}, habitat: {is: [bailey, tower]}}
  burning: {terrain: ash, chance: 20, share: 12, size: {min: 80, max: 200}}
  green: {terrain: grass, share: 100, size: {min: 60, max: 240}, habitat: {is: courtyard}}

bestiary:
  hound:
    description: Barks, and so warns the next room.
    cost: 1
    weight: 8
    group: {min: 2, max: 3}
    habitat: {is: [bailey, lair, cell]}
  sentry:
    description: Asks for the password, then calls for help.
    cost: 2
    weight: 14
    group: {min: 1, max: 2}
    lives_with: [hound, crossbowman, pikeman]
  crossbowman:
    description: Shoots from cover, and is slow to reload.
    cost: 3
    weight: 7
    spot: wall
    group: {min: 1, max: 2}
    lives_with: pikeman
  pikeman:
    description: Holds a doorway, but is open from the side.
    cost: 3
    weight: 8
    group: {min: 2, max: 3}
    habitat: {not: bailey}
  houndmaster:
    description: Without his whistle, the hounds scatter.
    cost: 3
    habitat: {is: [bailey, lair]}
    followers: {hound: {min: 2, max: 3}}
    lives_with: sentry
  sergeant:
    description: While he stands, nobody runs.
    cost: 4
    weight: 6
    habitat: {is: [dense, hall, barracks]}
    followers: {sentry: {min: 1, max: 3}, crossbowman: {min: 0, max: 2}}
    lives_with: [pikeman, knight]
  knight:
    description: In full plate. Accepts a surrender.
    cost: 6
    weight: 6
    habitat: {is: [court, donjon]}
    lives_with: [sentry, crossbowman]
  moat_serpent:
    description: Coils round a wader, and pulls them under.
    cost: 4
    weight: 12
    spot: water
  war_mage:
    description: Throws fire, even among her own side.
    cost: 8
    weight: 5
    habitat: {depth: {min: 3}}
    lives_with: [knight, sentry, pikeman]
  gate_captain:
    description: Holds the way, but doubts his master.
    boss: true
    cost: 8
    habitat: {not: boss}
    followers: {pikeman: {min: 1, max: 2}, crossbowman: {min: 0, max: 2}}
    lives_with: sentry
  usurper:
    description: Offers a bribe, then fights behind his knights.
    boss: true
    cost: 14
    habitat: {is: boss}
    followers: {knight: {min: 1, max: 2}, crossbowman: {min: 1, max: 2}}
    lives_with: [sentry, war_mage]

hazards:
  loose_ceiling: null
  murder_hole:
    description: Stones fall from above on whoever passes.
    weight: 8
    spot: way
  caltrops:
    description: They lame a runner. A slow walker is safe.
    weight: 6
    group: {min: 2, max: 3}

loot:
  bolts:
    description: A case of twenty, for a crossbow.
    weight: 8
    spot: wall
    habitat: {not: shrine}
  halberd:
    description: Hooks a rider from the saddle, or a shield aside.
    weight: 60
    spot: wall
    habitat: {is: armoury}
  crossbow:
    description: Pierces plate, and takes a turn to wind.
    weight: 60
    spot: wall
    habitat: {is: armoury}
  fine_armour:
    description: Bears the old lord's arms, which guards know.
    weight: 15
    spot: wall
    habitat: {is: [vault, cache, armoury, miniboss]}

props:
  rubble: null
  barrel: {weight: 10, spot: corner, group: {min: 1, max: 3}}
  banner: {weight: 20, spot: wall, habitat: {is: [hall, gallery, antechamber, boss, entry]}}
  weapon_rack: {weight: 25, spot: wall, habitat: {is: [dense, armoury, tower]}}
  bunk: {weight: 60, spot: wall, group: {min: 2, max: 4}, habitat: {is: barracks}}
  hay: {weight: 60, spot: corner, group: {min: 2, max: 3}, habitat: {is: stable}}
  cart: {weight: 20, habitat: {is: courtyard}}
  long_table: {weight: 25, spot: focus, habitat: {is: hall}}
  archery_butt: {weight: 30, group: {min: 1, max: 3}, habitat: {is: courtyard, terrain: grass}}
  ballista: {weight: 30, spot: focus, habitat: {is: tower}}
  high_backed_chair: {weight: 40, group: {min: 1, max: 2}, habitat: {terrain: carpet}}
  lectern: {weight: 60, spot: focus, habitat: {is: shrine}}

skills:
  persuasion:
    text: Talks a servant into helping.
    charges: 2
    thing: nervous_servant
    rooms: {not: dense}
    signals: rumour_heard

quests:
  the_rightful_heir:
    text: The steward asks you to find the heir's signet and carry it to her.
    optional: true
    steps:
      - {thing: old_steward, prefer: {place: path, not: dense}}
      - {thing: signet_case, prefer: {place: branch}, gives: signet}
      - {thing: captive_heir, prefer: {place: branch}, takes: signet, signals: heir_freed}
  the_beacon:
    text: Fetch oil and light the beacon, to call the relieving army.
    chance: 60
    optional: true
    steps:
      - {thing: oil_store, prefer: {is: bailey, not: entry}, gives: lamp_oil}
      - {thing: beacon, prefer: {is: tower}, takes: lamp_oil, signals: beacon_lit}
  the_turncoat:
    text: A sentry will change sides, once he has seen the roll of unpaid wages.
    chance: 40
    optional: true
    steps:
      - {thing: paymasters_desk, prefer: {place: branch}, gives: wage_roll}
      - {thing: sullen_sentry, prefer: {place: path, not: dense}, takes: wage_roll, signals: sentry_turned}

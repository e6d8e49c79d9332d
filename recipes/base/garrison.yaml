description: Who holds each ward of `keep`, whose roles and cluster kinds it names. It builds on base/population.

bestiary:
  hound: {cost: 1, weight: 8, group: {min: 2, max: 3}, habitat: {is: [bailey, lair, cell]}}
  sentry: {cost: 2, weight: 14, group: {min: 1, max: 2}, lives_with: [hound, crossbowman, pikeman]}
  crossbowman: {cost: 3, weight: 7, spot: wall, group: {min: 1, max: 2}, lives_with: pikeman}
  pikeman: {cost: 3, weight: 8, group: {min: 2, max: 3}, habitat: {not: bailey}}
  houndmaster:
    cost: 3
    habitat: {is: [bailey, lair]}
    followers: {hound: {min: 2, max: 3}}
    lives_with: sentry
  sergeant:
    cost: 4
    weight: 6
    habitat: {is: [dense, hall, barracks]}
    followers: {sentry: {min: 1, max: 3}, crossbowman: {min: 0, max: 2}}
    lives_with: [pikeman, knight]
  knight: {cost: 6, weight: 6, habitat: {is: [court, donjon]}, lives_with: [sentry, crossbowman]}
  moat_serpent: {cost: 4, weight: 12, spot: water}
  war_mage: {cost: 8, weight: 5, habitat: {depth: {min: 3}}, lives_with: [knight, sentry, pikeman]}
  gate_captain:
    boss: true
    cost: 8
    habitat: {not: boss}
    followers: {pikeman: {min: 1, max: 2}, crossbowman: {min: 0, max: 2}}
    lives_with: sentry
  usurper:
    boss: true
    cost: 14
    habitat: {is: boss}
    followers: {knight: {min: 1, max: 2}, crossbowman: {min: 1, max: 2}}
    lives_with: [sentry, war_mage]

hazards:
  loose_ceiling: null
  murder_hole: {weight: 8, spot: way}
  caltrops: {weight: 6, group: {min: 2, max: 3}}

loot:
  bolts: {weight: 8, spot: wall, habitat: {not: shrine}}
  fine_armour: {weight: 15, spot: wall, habitat: {is: [vault, cache, armoury, miniboss]}}

props:
  rubble: null
  barrel: {weight: 10, spot: corner, group: {min: 1, max: 3}}
  banner: {weight: 20, spot: wall, habitat: {is: [hall, gallery, antechamber, boss, entry]}}
  weapon_rack: {weight: 25, spot: wall, habitat: {is: [dense, armoury, tower]}}
  bunk: {weight: 60, spot: wall, group: {min: 2, max: 4}, habitat: {is: barracks}}
  hay: {weight: 60, spot: corner, group: {min: 2, max: 3}, habitat: {is: stable}}
  cart: {weight: 20, habitat: {is: courtyard}}
  long_table: {weight: 25, spot: focus, habitat: {is: hall}}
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

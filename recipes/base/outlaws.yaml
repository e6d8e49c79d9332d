description: Who holds each district of `ruins`, whose cluster kinds it names. It builds on base/population.
extends: base/terrain

# Every city has fallen walls. Most are overgrown, and some are sinking into sand.
growth:
  collapse: {terrain: rubble, share: 30, size: {min: 8, max: 30}}
  drifts: {terrain: sand, chance: 25, share: 45, size: {min: 30, max: 110}, habitat: {not: [floodland, boss]}}
  marsh: {terrain: moss, chance: 80, share: 70, size: {min: 15, max: 50}, habitat: {is: floodland}}
  open_graves: {terrain: bones, chance: 60, share: 40, size: {min: 15, max: 50}, habitat: {is: necropolis}}
  overgrowth: {terrain: grass, chance: 90, share: 55, size: {min: 20, max: 90}, habitat: {not: temple}}

bestiary:
  wild_dog:
    description: Circles, and goes for stragglers.
    cost: 1
    weight: 8
    group: {min: 2, max: 4}
    habitat: {not: [floodland, temple]}
  bandit:
    description: Would rather take a toll than fight.
    cost: 2
    weight: 14
    group: {min: 1, max: 3}
    habitat: &camps {not: [floodland, necropolis, temple]}
    lives_with: [wild_dog, slinger]
  slinger:
    description: Throws from cover, and runs if charged.
    cost: 2
    weight: 7
    spot: wall
    group: {min: 1, max: 2}
    habitat: *camps
  bandit_captain:
    description: Parleys while the others get behind the party.
    cost: 5
    weight: 5
    habitat: {is: [outskirts, forum], tension: {min: 30}}
    followers: {bandit: {min: 1, max: 3}, slinger: {min: 0, max: 2}}
  crocodile:
    description: Looks like a log until it lunges.
    cost: 4
    weight: 16
    spot: water
    lives_with: marsh_viper
  marsh_viper:
    description: Bites only when trodden on or cornered.
    cost: 1
    weight: 12
    group: {min: 1, max: 3}
    habitat: {is: [floodland, pool]}
  bog_hag:
    description: Calls in a friend's voice, and trades in secrets.
    cost: 5
    weight: 6
    habitat: {is: floodland}
    lives_with: [marsh_viper, crocodile]
  shade:
    description: Saps strength, and cannot cross bright light.
    cost: 3
    weight: 16
    group: {min: 1, max: 3}
    habitat: {is: [necropolis, tomb]}
  cultist:
    description: Chants, and tries to take captives alive.
    cost: 2
    group: {min: 2, max: 4}
    habitat: {is: [necropolis, temple]}
    lives_with: shade
  living_statue:
    description: Moves only when something here is touched.
    cost: 6
    weight: 5
    spot: wall
    habitat: {is: [forum, temple, vault]}
    lives_with: [shade, cultist]
  harpy:
    description: Her song draws listeners toward her.
    cost: 7
    weight: 6
    group: {min: 1, max: 2}
    habitat: {depth: {min: 3}}
  bandit_queen:
    description: A duellist who would sooner hire the party.
    boss: true
    cost: 8
    habitat: {not: [boss, floodland]}
    followers: {bandit: {min: 1, max: 3}, wild_dog: {min: 1, max: 2}}
  basilisk:
    description: Its gaze turns flesh to stone. Mirrors work.
    boss: true
    cost: 10
    habitat: {not: boss}
    followers: {marsh_viper: {min: 2, max: 4}}
  fallen_idol:
    description: A stone god, strong while its cultists chant.
    boss: true
    cost: 18
    habitat: {is: boss}
    followers: {cultist: {min: 2, max: 5}}
    lives_with: [living_statue, shade]

hazards:
  snare:
    description: Hoists by the ankle, and rings a bell.
    weight: 12
    spot: way
    habitat: *camps
  thorns:
    description: They tear at whoever is pushed in.
    weight: 8
    spot: wall
    group: {min: 2, max: 3}
    habitat: {not: temple}
  quicksand:
    description: Struggling sinks you faster. A rope helps.
    weight: 16
    group: {min: 1, max: 3}
    habitat: {is: floodland}

loot:
  rations:
    description: Three days of hard bread and cheese.
    weight: 8
    spot: wall
  old_coin_hoard:
    description: A jar of the city's coin, prized by scholars.
    weight: 15
    spot: corner
    habitat: {is: [vault, cache, boss]}

props:
  rubble: {weight: 14}
  torch: {weight: 2}
  fallen_column: {weight: 8, group: {min: 1, max: 2}}
  wild_fig: {weight: 8, spot: wall}
  reeds: {weight: 25, spot: water, group: {min: 2, max: 3}}
  gravestone: {weight: 30, spot: wall, group: {min: 1, max: 3}, habitat: {is: necropolis}}
  wildflowers: {weight: 20, group: {min: 1, max: 3}, habitat: {terrain: grass}}
  broken_cart: {weight: 12, habitat: {terrain: flagstones}}
  market_stall: {weight: 30, spot: wall, group: {min: 1, max: 3}, habitat: {is: plaza}}
  cold_hearth: {weight: 30, spot: wall, habitat: {is: hovel}}
  campfire: {weight: 40, spot: focus, habitat: {is: [guardroom, entry]}}
  weathered_statue: {weight: 40, spot: focus, habitat: {is: [shrine, hall, plaza]}}

skills:
  lore:
    text: Reads the script of the city's builders.
    charges: 3
    weight: 20
    repeat: once_per_actor
    thing: worn_inscription
    signals: inscription_read

quests:
  the_broken_seal:
    text: The city's seal lies in two halves. Set both in the old gate.
    optional: true
    steps:
      - {thing: sun_pedestal, prefer: {is: [outskirts, forum]}, gives: sun_half}
      - {thing: moon_pedestal, prefer: {is: [floodland, necropolis]}, gives: moon_half}
      - {thing: old_gate, prefer: {is: [necropolis, temple], not: [boss, exit]}, takes: [sun_half, moon_half], signals: gate_woken}
  the_ransom:
    text: Free the merchant whom the bandits hold, and bring him to his caravan.
    chance: 60
    optional: true
    steps:
      - {thing: bound_merchant, prefer: {is: dense}, gives: merchant}
      - {thing: caravan, prefer: {is: safe}, takes: merchant, gives: letter_of_credit}
  the_last_verse:
    text: A scholar wants a rubbing of the stone that ends the city's chronicle.
    chance: 40
    optional: true
    steps:
      - {thing: verse_stone, prefer: {place: branch}, gives: verse_rubbing}
      - {thing: patient_scholar, prefer: {is: safe}, takes: verse_rubbing, signals: chronicle_ended}

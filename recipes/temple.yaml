description: One screen to a room, with small keys, a lever, a grapple that opens old doors, and a way home.
extends: [base/grammar, base/screens, base/population, base/guardians]

map: {layout: screens, screen: {width: 13, height: 9}}
path: {flow: [great_hall, processional, two_wings, well]}
branches: {rooms: {min: 3, max: 5}}

# Each plan below draws the fewest doors. Any further one goes wherever the seed finds a place.
keys:
  small_key: {kind: spent, doors: {min: 3, max: 4}, description: Opens one small lock and stays in it.}
  crystal: {kind: switch, description: Raises one set of bars and lowers the other.}
  grapple: {doors: {min: 2, max: 3}, description: Pulls its bearer across a gap.}
  boss_key: {description: Opens the last door.}

productions:
  # A side room is one screen of a small map, so most are worth the visit.
  side_trip:
    onward: {weight: 4}
    guarded_treasure: null
    treasure: null
    hoard: {weight: 5}

rules:
  approach_narrows: null
  calm_corridors: null
  rest_is_easy_to_find: null
  tight_second_half: null
  vaults_apart: null
  one_map: {content: {is: temple_map, per: dungeon, min: 1, max: 1}}

# In each plan the party passes the grapple's doors on its way to the miniboss, who holds it. A barred
# door behind the miniboss then leads back to them.
flows:
  great_hall:
    description: Every way leaves one hall, and the boss's door is seen early.
    rooms:
      gate: entry
      porch: chamber
      watch: {role: guardroom, holds: [small_key]}
      hall: hall
      fork: chamber
      lever: {role: trial, holds: [crystal]}
      niche: {role: cell, holds: [small_key]}
      landing: gallery
      warden: {role: miniboss, holds: [grapple]}
      postern: gallery
      ledge: {role: trial, holds: [small_key]}
      gulf: gallery
      reliquary: {role: vault, holds: [boss_key]}
      spring: shrine
      threshold: antechamber
      idol: boss
      sanctum: exit
    links:
      - [gate, porch]
      - {from: porch, to: watch, through: &near {rooms: {min: 0, max: 1}, production: passage}}
      - {from: porch, to: hall, through: *near}
      - {from: hall, to: fork, keys: small_key, through: *near}
      - {from: fork, to: lever, through: *near}
      - {from: fork, to: niche, shut_by: crystal}
      - {from: fork, to: landing, keys: crystal, through: *near}
      - {from: landing, to: warden, keys: small_key}
      - [warden, postern]
      - {from: postern, to: porch, opens_from: postern, through: &home {rooms: {min: 0, max: 2}, production: passage}}
      - {from: watch, to: ledge, keys: grapple}
      - {from: hall, to: gulf, keys: grapple}
      - {from: gulf, to: reliquary, keys: small_key}
      - {from: hall, to: threshold, through: &far {rooms: {min: 1, max: 2}, production: passage}}
      - [threshold, spring]
      - {from: threshold, to: idol, keys: boss_key}
      - [idol, sanctum]

  processional:
    description: A locked round of the cloister, and then the upper temple.
    rooms:
      gate: entry
      spring: shrine
      narthex: chamber
      crossing: hall
      watch: {role: guardroom, holds: [small_key]}
      cloister: chamber
      den: {role: lair, holds: [small_key]}
      warden: {role: miniboss, holds: [grapple]}
      postern: gallery
      gulf: trial
      reliquary: {role: vault, holds: [boss_key]}
      choir: hall
      lever: {role: trial, holds: [crystal]}
      niche: {role: cell, holds: [small_key]}
      threshold: antechamber
      idol: boss
      sanctum: exit
    links:
      - [gate, narthex]
      - {from: narthex, to: crossing, through: *near}
      - {from: crossing, to: watch, through: *near}
      - {from: crossing, to: cloister, keys: small_key, through: *near}
      - {from: cloister, to: den, through: *near}
      - {from: cloister, to: warden, keys: small_key, through: *near}
      - [warden, postern]
      - {from: postern, to: narthex, opens_from: postern, through: *home}
      - {from: narthex, to: gulf, keys: grapple}
      - {from: gulf, to: reliquary, keys: small_key}
      - {from: crossing, to: choir, keys: grapple, through: *near}
      - [choir, lever]
      - {from: choir, to: niche, shut_by: crystal}
      - {from: choir, to: threshold, keys: crystal, through: *near}
      - [threshold, spring]
      - {from: threshold, to: idol, keys: boss_key}
      - [idol, sanctum]

  two_wings:
    description: The lever opens one wing as it shuts the other, and the first must be visited twice.
    rooms:
      gate: entry
      porch: chamber
      court: {role: hall, holds: [crystal]}
      dusk_wing: chamber
      watch: {role: guardroom, holds: [small_key]}
      gulf: trial
      reliquary: {role: vault, holds: [boss_key]}
      dawn_wing: chamber
      cellar: {role: lair, holds: [small_key]}
      warden: {role: miniboss, holds: [grapple]}
      postern: gallery
      nave: hall
      ledge: {role: trial, holds: [small_key]}
      spring: shrine
      threshold: antechamber
      idol: boss
      sanctum: exit
    links:
      - [gate, porch]
      - {from: porch, to: court, through: *near}
      - {from: court, to: dusk_wing, shut_by: crystal, through: *near}
      - {from: dusk_wing, to: watch, through: *near}
      - {from: dusk_wing, to: gulf, keys: grapple}
      - {from: gulf, to: reliquary, keys: small_key}
      - {from: court, to: dawn_wing, keys: crystal, through: *near}
      - {from: dawn_wing, to: cellar, keys: small_key}
      - {from: dawn_wing, to: warden, keys: small_key, through: *near}
      - [warden, postern]
      - {from: postern, to: porch, opens_from: postern, through: *home}
      - {from: court, to: nave, keys: grapple, through: *near}
      - {from: nave, to: ledge, through: *near}
      - [nave, threshold]
      - [threshold, spring]
      - {from: threshold, to: idol, keys: boss_key}
      - [idol, sanctum]

  well:
    description: The only way on is a fall, and the only way back is past the miniboss.
    rooms:
      gate: entry
      stair: hall
      brink: {role: chamber, holds: [small_key]}
      ledge: {role: trial, holds: [small_key]}
      bottom: chamber
      den: {role: lair, holds: [small_key]}
      warden: {role: miniboss, holds: [grapple]}
      postern: gallery
      nave: hall
      lever: {role: trial, holds: [crystal]}
      watch: guardroom
      reliquary: {role: vault, holds: [boss_key]}
      spring: shrine
      threshold: antechamber
      idol: boss
      sanctum: exit
    links:
      - [gate, stair]
      - {from: stair, to: brink, through: *far}
      - {from: brink, to: ledge, keys: grapple}
      - {from: brink, to: bottom, kind: drop}
      - {from: bottom, to: den, through: *near}
      - {from: bottom, to: warden, keys: small_key, through: *near}
      - [warden, postern]
      - {from: postern, to: stair, opens_from: postern, through: *home}
      - {from: stair, to: nave, keys: grapple, through: *near}
      - {from: nave, to: lever, keys: small_key, through: *near}
      - {from: nave, to: watch, shut_by: crystal}
      - {from: watch, to: reliquary, keys: small_key}
      - {from: nave, to: threshold, keys: crystal, through: *near}
      - [threshold, spring]
      - {from: threshold, to: idol, keys: boss_key}
      - [idol, sanctum]

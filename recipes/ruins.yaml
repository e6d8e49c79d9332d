description: A buried city, its crumbling districts joined by worn paths.
extends: [base/grammar, base/cycles, base/architecture, base/population, base/outlaws]

# With no path.steps, the path is the longest one in the spanning tree.
map: {layout: clusters, spacing: 3, chain: [winding, ring, ring, spiral, spiral, star, gallery]}
corridors: {mode: flex, noise: 2, width: 2, door_chance: 0}
rooms: {decay: 30}
play: {fog: cluster}

# The streets are open, and go round. It is the vaults that are locked.
locks: {path_share: 35}

clusters:
  outskirts:
    description: Hovels and yards along footpaths.
    order: 1
    rooms: {min: 9, max: 12}
    room_size: {min: 6, max: 10}
    packing: tight
    street: street
    margin: 5
    corridors: {width: 1, door_chance: 50}
    path_production: outskirts_lane
    branch_production: outskirts_alley
    hazard_chance: 50
  forum:
    description: Squares and colonnades along broad streets.
    order: 2
    rooms: {min: 8, max: 10}
    room_size: {min: 9, max: 16}
    packing: tight
    street: street
    margin: 5
    path_production: forum_street
    branch_production: forum_alley
  floodland:
    description: Baths and cisterns that the river has taken back.
    order: 3
    rooms: {min: 8, max: 10}
    room_size: {min: 9, max: 13}
    margin: 5
    corridors: {width: 1}
    path_production: floodland_ford
    branch_production: floodland_creek
  necropolis:
    description: Tombs over broken ground.
    order: 4
    rooms: {min: 8, max: 10}
    room_size: {min: 7, max: 12}
    street: street
    margin: 5
    corridors: {width: 1, door_chance: 25}
    path_production: necropolis_walk
    branch_production: necropolis_row
  temple:
    description: The precinct where the road ends.
    order: 5
    count: 1
    rooms: {min: 4, max: 5}
    room_size: {min: 6, max: 11}
    margin: 5
    corridors: {door_chance: 50}

features:
  river: {form: river, terrain: deep_water, shore: shallows, bridge: bridge, width: {min: 5, max: 8}, chance: 55, group: waters}
  lake: {form: lake, terrain: deep_water, shore: shallows, bridge: bridge, size: {min: 30, max: 40}, chance: 55, group: waters}
  open_sinkhole: {form: lake, bridge: bridge, size: {min: 26, max: 34}, chance: 18, group: waters}

shapes:
  paving: {terrain: {floor: flagstones}}
  grove: {weight: 8, outline: cave, pillars: scattered, terrain: {floor: grass, pillars: tree}}
  mire: {weight: 3, outline: cave, water: patch, terrain: {water: mud}}
  sacred_grove: {weight: 3, outline: round, size: {min: 9}, pillars: ring, terrain: {floor: grass, pillars: tree}}
  statue_court: {weight: 3, size: {min: 7}, pillars: ring, terrain: {floor: flagstones, pillars: statue}}

prefabs:
  cottage:
    weight: 5
    map: |
      ##++#+++#
      #*..#...#
      +...#...+
      +.......+
      +...#.#.+
      #...#.#p#
      #+++#+###
  theatre:
    weight: 5
    map: |
      ####+++####
      ###.....###
      ##..O.O..##
      #..O...O..#
      +.O.....O.+
      +.........+
      +.O..@..O.+
      #.........#
      #~~~...~~~#
      #*.......*#
      ##+++++++##
  mausoleum:
    weight: 3
    map: |
      ##+++++##
      #.......#
      +.##.##.+
      +.#p.*#.+
      +...@...+
      +.#...#.+
      +.##.##.+
      #.......#
      ##+++++##

roles:
  hovel:
    description: What is left of a house.
    enemies: {key_chance: 100}
    loot: {dead_end_chance: 100}
    tension: -5
    size: {min: 4, max: 10}
    shapes: [room, ell, tee, four_posts]
    prefabs: [cottage]
  yard:
    description: Open ground, overgrown.
    enemies: {key_chance: 100}
    loot: {dead_end_chance: 100}
    size: {min: 6, max: 13}
    shapes: [cave, dripstone, well, grove]
  street:
    description: A paved way between the houses.
    enemies: {key_chance: 100}
    loot: {dead_end_chance: 100}
    props: {chance: 100, draws: {min: 2, max: 4}}
    tension: -5
    size: {min: 4, max: 44}
    shapes: [paving]
    merges: false
  plaza:
    description: A public square.
    enemies: {key_chance: 100}
    loot: {dead_end_chance: 100}
    props: {chance: 100, draws: {min: 2, max: 3}}
    tension: 5
    size: {min: 8, max: 17}
    shapes: [peristyle, atrium, colonnade, hypostyle, nave, sacred_grove, statue_court]
    prefabs: [theatre]
  pool:
    description: A flooded room.
    enemies: {chance: 50, key_chance: 100}
    loot: {dead_end_chance: 100}
    size: {min: 6, max: 15}
    shapes: [grotto, stream, baths, cistern, well, mire]
  tomb:
    description: A burial place.
    enemies: {key_chance: 100}
    loot: {dead_end_chance: 100}
    tension: 5
    size: {min: 6, max: 13}
    shapes: [tombs, crossing, chapel, rotunda]
    prefabs: [mausoleum]
  subsidence:
    description: Where the ground has given way.
    enemies: {key_chance: 100}
    loot: {dead_end_chance: 100}
    tension: 10
    size: {min: 7, max: 13}
    shapes: [fissure, sinkhole, rift]

productions:
  homes:
    hovel: {weight: 3, rooms: [hovel]}
    yard: {weight: 1, rooms: [yard], when: {not: yard}}
  squares:
    plaza: {weight: 4, rooms: [plaza]}
    house: {weight: 1, rooms: [chamber]}
  waters:
    pool: {rooms: [pool]}
  graves:
    tomb: {weight: 3, rooms: [tomb]}
    subsidence: {weight: 2, rooms: [subsidence], when: {not: subsidence}}
  event:
    watch: {weight: 2, rooms: [guardroom], when: {not: guardroom}}
    den: {weight: 2, rooms: [lair], when: {not: lair}}
    rest: {weight: 1, rooms: [shrine], when: {not: shrine}}
  find:
    den: {weight: 3, rooms: [lair], when: {not: lair}}
    rest: {weight: 2, rooms: [shrine], when: {not: shrine}}
    test: {weight: 2, rooms: [trial], when: {not: trial}}
    hoard: {weight: 6, rooms: [cache], link: secret}
    treasure: {weight: 10, rooms: [vault]}
  outskirts_lane:
    street: {rooms: [street]}
    homes: {weight: 6, rooms: [homes]}
    event: {rooms: [event]}
    two_routes: {weight: 5, flow: two_routes}
    lock_first: {weight: 1, flow: lock_first}
  outskirts_alley:
    street: {rooms: [street]}
    homes: {weight: 3, rooms: [homes]}
    find: {rooms: [find]}
  forum_street:
    street: {rooms: [street]}
    squares: {weight: 4, rooms: [squares]}
    event: {rooms: [event]}
    two_routes: {weight: 5, flow: two_routes}
    lock_first: {weight: 2, flow: lock_first}
  forum_alley:
    street: {rooms: [street]}
    squares: {weight: 2, rooms: [squares]}
    find: {rooms: [find]}
  floodland_ford:
    waters: {weight: 4, rooms: [waters]}
    event: {rooms: [event]}
    two_routes: {weight: 5, flow: two_routes}
    lock_first: {weight: 1, flow: lock_first}
  floodland_creek: {waters: {weight: 2, rooms: [waters]}, find: {rooms: [find]}}
  necropolis_walk:
    street: {rooms: [street]}
    graves: {weight: 3, rooms: [graves]}
    event: {rooms: [event]}
    lock_first: {weight: 2, flow: lock_first}
  necropolis_row:
    street: {rooms: [street]}
    graves: {weight: 2, rooms: [graves]}
    find: {rooms: [find]}

rules:
  calm_corridors: {turns: {window: 12, max: 4}}

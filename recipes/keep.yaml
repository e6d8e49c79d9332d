description: A fortress of walled wards, opened one by one through a deep tree of locks and keys.
extends: [base/grammar, base/cycles, base/architecture, base/population, base/garrison]

map: {layout: clusters, spacing: 3, chain: [winding, ring, spiral, star, gallery]}
path: {steps: {min: 15, max: 18}}
branches: {rooms: {min: 22, max: 25}}
corridors: {mode: straight, width: {min: 1, max: 2}, door_chance: 100}

locks:
  rooms_per_key: 6
  nest_chance: 80
  keys_per_door: 3
  max_backtrack: 8
  rooms: {is: [vault, armoury]}

clusters:
  bailey:
    description: Yards, stables and stores behind the outer wall.
    order: 1
    rooms: {min: 8, max: 11}
    room_size: {min: 7, max: 14}
    packing: tight
    margin: 5
    corridors: {width: {min: 1, max: 3}, door_chance: 30}
    path_production: bailey_way
    branch_production: bailey_side
    hazard_chance: 50
    yard: courtyard
    corners: tower
  garrison_ward:
    description: Barracks, armouries and cells.
    order: 2
    rooms: {min: 10, max: 13}
    room_size: {min: 5, max: 10}
    packing: tight
    margin: 5
    corridors: {width: 1}
    path_production: garrison_way
    branch_production: garrison_side
    corners: tower
  court:
    description: The halls and chapels of the household.
    order: 3
    rooms: {min: 8, max: 11}
    room_size: {min: 7, max: 13}
    packing: tight
    margin: 5
    path_production: court_way
    branch_production: court_side
    corners: tower
  donjon:
    description: The last tower.
    order: 4
    count: 1
    rooms: {min: 5, max: 6}
    room_size: {min: 6, max: 11}
    packing: tight
    margin: 5

features:
  curtain_wall: {form: wall, terrain: masonry, width: 2, chance: 95}
  moat: {form: moat, terrain: deep_water, bridge: bridge, width: {min: 4, max: 6}, chance: 70, group: outer}
  dry_moat: {form: moat, bridge: bridge, width: {min: 3, max: 4}, chance: 20, group: outer}
  inner_moat: {form: moat, rings: donjon, terrain: deep_water, bridge: bridge, width: 3, chance: 50, group: inner}
  inner_ditch: {form: moat, rings: donjon, bridge: bridge, width: 3, chance: 45, group: inner}
  mill_race: {form: river, terrain: deep_water, bridge: bridge, width: {min: 4, max: 5}, chance: 15, group: ward}
  mere: {form: lake, terrain: deep_water, bridge: bridge, size: {min: 22, max: 28}, chance: 20, group: ward}

# Square, dry and military.
shapes:
  room: {weight: 8}
  four_posts: {weight: 5}
  ell: {weight: 2}
  bastion: {weight: 3}
  well_yard: {weight: 2, size: {min: 9}, water: center, pillars: corners}
  bunks: {weight: 4, size: {min: 6}, pillars: tombs}
  orchard: {weight: 3, size: {min: 8}, pillars: grid, terrain: {floor: grass, pillars: tree}}
  parade_ground: {weight: 3, size: {min: 8}, pillars: corners, terrain: {floor: flagstones, pillars: statue}}
  mess: {weight: 4, size: {min: 6}, pillars: tombs, terrain: {pillars: table}}
  solar: {weight: 5, size: {max: 11}, terrain: {floor: carpet}}
  long_gallery: {weight: 5, size: {min: 5}, pillars: rows, terrain: {floor: carpet, pillars: statue}}
  great_hall: {weight: 4, outline: tee, size: {min: 9}, pillars: rows}
  throne_hall: {weight: 4, outline: bastion, size: {min: 11}, pillars: rows}

prefabs:
  barbican:
    weight: 60
    map: |
      #+++++++#
      +.......+
      +.O...O.+
      +.......+
      +...@...+
      +.......+
      #::...::#
      #::...::#
      ###+++###
  feast_hall:
    weight: 8
    legend: {O: {terrain: table}, "=": {terrain: carpet}}
    map: |
      ##+++++++##
      #*.......*#
      +..OOOOO..+
      +.........+
      +@========+
      +.........+
      +..OOOOO..+
      #*.......*#
      ##+++++++##

roles:
  entry: {shapes: [bastion, four_posts], prefabs: [barbican]}
  courtyard:
    description: A paved yard.
    enemies: {key_chance: 100}
    loot: {dead_end_chance: 100}
    props: {chance: 100, draws: {min: 2, max: 4}}
    size: {min: 8, max: 23}
    shapes: [colonnade, four_posts, well_yard, bastion, orchard, parade_ground]
  stable:
    description: A row of stalls.
    enemies: {key_chance: 100}
    loot: {dead_end_chance: 100}
    tension: -5
    size: {min: 6, max: 17}
    shapes: [colonnade, bunks]
  barracks:
    description: Where the garrison sleeps.
    enemies: {key_chance: 100}
    loot: {dead_end_chance: 100}
    tension: 5
    size: {min: 5, max: 15}
    shapes: [room, bunks, four_posts, mess]
  tower:
    description: A turret on the wall.
    enemies: {key_chance: 100}
    loot: {dead_end_chance: 100}
    size: {min: 5, max: 11}
    shapes: [octagon, bastion]
  armoury:
    description: A store of arms, often locked.
    enemies: {key_chance: 100, tactic: guard}
    loot: {chance: 100, draws: {min: 1, max: 2}}
    props: {chance: 100}
    size: {min: 5, max: 11}
    shapes: [room, colonnade]
  moat_bridge:
    description: A bridge over the ditch.
    enemies: {key_chance: 100, tactic: guard}
    loot: {dead_end_chance: 100}
    tension: 10
    size: {min: 7, max: 17}
    shapes: [rift, causeway]
  hall: {enemies: {chance: 60}, shapes: [colonnade, hypostyle, great_hall, long_gallery], prefabs: [feast_hall]}
  chamber: {enemies: {chance: 50}, shapes: [room, four_posts, ell, solar]}
  gallery: {shapes: [room, colonnade, long_gallery]}
  antechamber: {shapes: [four_posts, colonnade, crossing, long_gallery]}
  guardroom: {shapes: [room, four_posts, bastion]}
  lair: {shapes: [room, four_posts]}
  trial: {shapes: [rift, causeway, hypostyle]}
  cell: {shapes: [room]}
  cache: {shapes: [room]}
  vault: {shapes: [octagon, bastion, crossing]}
  miniboss: {shapes: [great_hall, hypostyle, throne_hall]}
  boss: {shapes: [throne_hall, great_hall, citadel]}
  exit: {shapes: [octagon, four_posts]}

productions:
  yards:
    courtyard: {weight: 4, rooms: [courtyard]}
    stable: {weight: 2, rooms: [stable], when: {not: stable}}
    tower: {weight: 1, rooms: [tower]}
  quarters:
    barracks: {weight: 4, rooms: [barracks]}
    tower: {weight: 1, rooms: [tower]}
    armoury: {weight: 1, rooms: [armoury], when: {place: branch, not: armoury}}
  defence:
    watch: {weight: 3, rooms: [guardroom], when: {not: guardroom}}
    ditch: {weight: 2, rooms: [moat_bridge], when: {not: moat_bridge}}
    rest: {weight: 1, rooms: [shrine], when: {not: shrine}}
  prize:
    arms: {weight: 3, rooms: [armoury], when: {not: armoury}}
    rest: {weight: 2, rooms: [shrine], when: {not: shrine}}
    test: {weight: 2, rooms: [trial], when: {not: trial}}
    hoard: {weight: 4, rooms: [cache], link: secret}
    treasure: {weight: 6, rooms: [vault]}
  bailey_way:
    yards: {weight: 3, rooms: [yards]}
    defence: {rooms: [defence]}
    two_routes: {weight: 3, flow: two_routes}
    lock_first: {weight: 2, flow: lock_first}
  bailey_side: {yards: {weight: 3, rooms: [yards]}, prize: {weight: 2, rooms: [prize]}}
  garrison_way:
    quarters: {weight: 2, rooms: [quarters]}
    defence: {rooms: [defence]}
    two_routes: {weight: 1, flow: two_routes}
    lock_first: {weight: 2, flow: lock_first}
  garrison_side:
    quarters: {weight: 4, rooms: [quarters]}
    gaol: {weight: 2, rooms: [cell]}
    prize: {weight: 4, rooms: [prize]}
  court_way:
    halls: {weight: 3, rooms: [passage]}
    defence: {rooms: [defence]}
    hub: {weight: 1, flow: hub}
  court_side:
    halls: {weight: 5, rooms: [passage]}
    prize: {weight: 5, rooms: [prize]}
    turret: {rooms: [tower]}

rules:
  approach_leads_on: {rooms: {before: {is: boss, steps: 3}}, reversals: {max: 1}}

description: Natural caves, lakes and warrens that run into each other, round a few built sanctuaries.
extends: [base/grammar, base/cycles, base/architecture, base/population, base/wildlife]

map:
  layout: grid
  chain: [ring, ring, ring, star, star, star, star, spiral, spiral, gallery, gallery, gallery, winding]
# The chances add up to over 100, so some dungeons have a river that feeds the sea.
features:
  black_river: {form: river, terrain: deep_water, shore: shallows, bridge: shallows, chance: 28, group: depths}
  crevasse: {form: river, bridge: bridge, chance: 12, group: depths}
  gulf: {form: lake, bridge: bridge, size: {min: 22, max: 34}, chance: 14, group: depths}
  lava_flow: {form: river, terrain: lava, shore: ash, chance: 16, group: depths}
  lava_lake: {form: lake, terrain: lava, shore: ash, size: {min: 20, max: 32}, chance: 16, group: depths}
  sunless_sea: {form: lake, terrain: deep_water, shore: shallows, bridge: bridge, size: {min: 24, max: 38}, chance: 34, group: depths}
path: {steps: {min: 14, max: 17}}
branches: {rooms: {min: 22, max: 26}}
corridors: {mode: flex, noise: 2, width: {min: 1, max: 2}, door_chance: 0}

# Ways that part and meet again, and few locks. A narrow figure has space for them at few steps,
# so nearly every step offers one.
locks: {rooms_per_key: 20, path_share: 50}
productions:
  buildup:
    two_routes: {weight: 60, flow: two_routes}
    lock_first: {weight: 14, flow: lock_first}
  escalation:
    two_routes: {weight: 60, flow: two_routes}
    lock_first: {weight: 10, flow: lock_first}
  # The flows take many of the side rooms, so more of the others hold treasure.
  side_trip:
    treasure: {weight: 5}
    guarded_treasure: {weight: 6}

rules:
  approach_leads_on: {rooms: {before: {is: boss, steps: 3}}, reversals: {max: 1}}

super_rooms:
  share: 80
  rooms: {min: 2, max: 6}
  shapes: [cave, grotto, dripstone, stream, fissure, sinkhole, warren, geode]

shapes:
  black_lake: {weight: 3, outline: cave, size: {min: 13}, water: patch, pillars: scattered}
  abyss: {weight: 3, outline: cave, size: {min: 13}, chasm: winding, pillars: scattered}
  magma_chamber: {weight: 3, outline: cave, size: {min: 13}, chasm: moat, terrain: {floor: ash, chasm: lava}}
  crystal_hall: {weight: 3, outline: cave, size: {min: 13}, water: center, pillars: scattered, terrain: {pillars: crystal}}
  boneyard: {weight: 3, outline: cave, size: {min: 13}, pillars: scattered, terrain: {floor: bones}}
  mushroom_forest: {weight: 3, outline: cave, size: {min: 9}, pillars: scattered, terrain: {floor: fungus, pillars: mushroom}}
  wallow: {weight: 3, outline: cave, water: patch, terrain: {water: mud}}
  geode: {weight: 1, outline: cave, pillars: scattered, terrain: {pillars: crystal}}

rooms:
  shapes: &caves [cave, grotto, dripstone, stream, fissure, sinkhole]

roles:
  entry: {size: {min: 5, max: 13}, shapes: [cave, grotto], prefabs: [gatehouse]}
  exit: {size: {min: 5, max: 11}, shapes: [cave], prefabs: [deep_stair]}
  boss:
    size: {min: 13, max: 27}
    shapes: [black_lake, abyss, magma_chamber, crystal_hall, boneyard]
    prefabs: [drowned_temple, maw]
  miniboss:
    size: {min: 9, max: 19}
    shapes: [grotto, dripstone, fissure, mushroom_forest, wallow, geode]
    prefabs: [stone_circle]
  shrine: {size: {min: 5, max: 13}, shapes: [grotto], prefabs: [spring, hermitage]}
  vault: {size: {min: 5, max: 13}, shapes: [dripstone, geode], prefabs: [strongroom, ledge]}
  chamber: {size: {min: 4, max: 17}, shapes: *caves}
  hall: {size: {min: 7, max: 25}, shapes: *caves}
  gallery: {size: {min: 4, max: 21}, shapes: [cave, stream, warren]}
  guardroom: {size: {min: 5, max: 17}, shapes: [cave, dripstone], prefabs: [watch_post]}
  lair: {size: {min: 6, max: 21}, shapes: [warren, dripstone, sinkhole, wallow]}
  antechamber: {size: {min: 5, max: 15}, shapes: *caves}
  trial: {size: {min: 5, max: 17}, shapes: [fissure, stream], prefabs: [stepping_stones]}
  cell: {size: {min: 3, max: 9}, shapes: [cave, grotto]}
  cache: {size: {min: 3, max: 7}, shapes: [cave]}

prefabs:
  gatehouse:
    weight: 9
    map: |
      ###+++###
      ###...###
      ##O...O##
      +.......+
      +...@...+
      +.......+
      ##O...O##
      ###...###
      ###+++###
  deep_stair:
    weight: 15
    map: |
      ##+++++##
      ##.....##
      +.......+
      +.O...O.+
      +...@...+
      +.O...O.+
      +.......+
      ##.....##
      ##+++++##
  spring:
    weight: 8
    legend: {O: {terrain: crystal}}
    map: |
      ###+++###
      ##.....##
      #..~~~..#
      +.~~O~~.+
      +.~~~~~.+
      +..~~~..+
      #...@...#
      ##*...*##
      ###+++###
  hermitage:
    weight: 6
    map: |
      #######
      ##*@p##
      #.....#
      +.O.O.+
      +.....+
      +~...~+
      #+++++#
  strongroom:
    weight: 8
    map: |
      #########
      #p#p@p#p#
      #.#...#.#
      +.......+
      +.O.h.O.+
      +.......+
      ##+++++##
  ledge:
    weight: 6
    map: |
      #########
      ##:p@p:##
      #::...::#
      #:::.:::#
      #:::h:::#
      +.......+
      +.......+
      ##+++++##
  watch_post:
    weight: 12
    map: |
      #+##+##+#
      +.......+
      #.##.##.#
      +.#e.e#.+
      +...@...+
      +.#*.p#.+
      #.##.##.#
      +.......+
      #+##+##+#
  stepping_stones:
    weight: 10
    map: |
      ##+++++##
      ##.....##
      #:.::::##
      #:..h..:#
      #::::.::#
      #:.@..::#
      ##:.::::#
      ##.....##
      ##+++++##
  stone_circle:
    weight: 4
    map: |
      ####+++++####
      ###.......###
      ##...O.O...##
      #..O.....O..#
      +....~~~....+
      +.O.~e.e~.O.+
      +...~.@.~...+
      +.O.~e.e~.O.+
      +....~~~....+
      #..O.....O..#
      ##...O.O...##
      ###.......###
      ####+++++####
  drowned_temple:
    weight: 4
    legend: {O: {terrain: statue}}
    map: |
      #######+++#######
      ######.....######
      #####...@...#####
      ##~~#.*...*.#~~##
      #~~~~.......~~~~#
      +~~O~~O...O~~O~~+
      +~~~~~~...~~~~~~+
      +...e.......e...+
      +...............+
      +...e.......e...+
      +~~~~~~...~~~~~~+
      +~~O~~O...O~~O~~+
      #~~~~~~...~~~~~~#
      ##~~~.......~~~##
      ####.........####
      #####+++++++#####
  maw:
    weight: 4
    map: |
      #####+++++++#####
      ####.........####
      ##....::.::....##
      ##..::::.::::..##
      #..:::.....:::..#
      +..::..e.e..::..+
      +.::..O...O..::.+
      +.::.........::.+
      +.......@.......+
      +.::.........::.+
      +.::..O...O..::.+
      +..::..e.e..::..+
      #..:::.....:::..#
      ##..::::.::::..##
      ##....::.::....##
      ####.........####
      #####+++++++#####

description: >-
  The rooms of a temple, for screens of 13 by 9. Each prefab has a socket in every wall, so it suits
  any place on the map. On screens of another size, the roles take their shapes.
extends: base/terrain

shapes:
  plain: {weight: 2}
  four_posts: {weight: 3, pillars: corners}
  colonnade: {weight: 3, pillars: rows}
  avenue: {weight: 2, pillars: rows, terrain: {floor: flagstones, pillars: statue}}
  garden: {weight: 2, water: center, pillars: ring, terrain: {floor: grass, pillars: tree}}
  hypostyle: {weight: 2, pillars: grid}
  peristyle: {weight: 3, pillars: ring}
  stelae: {weight: 2, pillars: tombs, terrain: {pillars: tomb}}
  basin: {weight: 3, water: center, pillars: corners}
  atrium: {weight: 3, water: center, pillars: ring}
  canal: {weight: 2, water: channel, pillars: rows}
  baths: {weight: 2, water: flanks}
  fonts: {weight: 2, water: corners}
  pit: {weight: 2, chasm: center}
  fire_pit: {weight: 1, chasm: center, terrain: {chasm: lava}}
  fire_walk: {weight: 2, chasm: flanks, terrain: {chasm: lava}}
  tank: {weight: 3, chasm: moat, terrain: {chasm: deep_water}}
  rift: {weight: 2, chasm: across}
  causeway: {weight: 2, chasm: flanks}
  broken_corners: {weight: 2, chasm: corners}
  island: {weight: 3, chasm: moat}

prefabs:
  porch:
    weight: 30
    legend: &statues {O: {terrain: statue}}
    map: |
      #######+#######
      ###.........###
      ##...........##
      #.............#
      #..O.O...O.O..#
      +.............+
      #..O.O...O.O..#
      #.............#
      ##...........##
      ###.........###
      #######+#######
  inner_sanctum:
    weight: 30
    legend: *statues
    map: |
      #######+#######
      ####.......####
      ##~~.......~~##
      ##~.O.....O.~##
      #.............#
      +......@......+
      #.............#
      ##~.O.....O.~##
      ##~~.......~~##
      ####.......####
      #######+#######
  idol_court:
    weight: 30
    legend: {O: {terrain: statue}, ":": {terrain: lava}}
    map: |
      #######+#######
      #::.........::#
      #:...........:#
      #...O.....O...#
      #.............#
      +......@......+
      #.............#
      #...O.....O...#
      #:...........:#
      #::.........::#
      #######+#######
  sun_pool:
    weight: 30
    legend: *statues
    map: |
      #######+#######
      ##~~~.....~~~##
      #~~.........~~#
      #~..O.....O..~#
      #.............#
      +......@......+
      #.............#
      #~..O.....O..~#
      #~~.........~~#
      ##~~~.....~~~##
      #######+#######
  duelling_floor:
    weight: 4
    map: |
      #######+#######
      #::::::.::::::#
      #::.........::#
      #:...........:#
      #:...........:#
      +......@......+
      #:...........:#
      #:...........:#
      #::.........::#
      #::::::.::::::#
      #######+#######
  treasury:
    weight: 4
    map: |
      #######+#######
      #::::::.::::::#
      #::::::.::::::#
      #:::.......:::#
      #:::.O...O.:::#
      +......@......+
      #:::.O...O.:::#
      #:::.......:::#
      #::::::.::::::#
      #::::::.::::::#
      #######+#######
  spring:
    weight: 4
    map: |
      #######+#######
      ####.......####
      ##...~~.~~...##
      #..O~~~.~~~O..#
      #...~~...~~...#
      +......@......+
      #...~~...~~...#
      #..O~~~.~~~O..#
      ##...~~.~~...##
      ####.......####
      #######+#######
  four_blocks:
    weight: 3
    map: |
      #######+#######
      #.............#
      #.##.......##.#
      #.##.O...O.##.#
      #.............#
      +.............+
      #.............#
      #.##.O...O.##.#
      #.##.......##.#
      #.............#
      #######+#######
  crossed_bridges:
    weight: 3
    legend: {"=": {terrain: bridge}}
    map: |
      #######+#######
      #::::::=::::::#
      #::::::=::::::#
      #::::.....::::#
      #::::.....::::#
      +====.....====+
      #::::.....::::#
      #::::.....::::#
      #::::::=::::::#
      #::::::=::::::#
      #######+#######
  rim_walk:
    weight: 3
    map: |
      #######+#######
      #.............#
      #.:::::::::::.#
      #.:::::::::::.#
      #.:::.....:::.#
      +.:::..@......+
      #.:::.....:::.#
      #.:::::::::::.#
      #.:::::::::::.#
      #.............#
      #######+#######
  lozenge:
    weight: 3
    map: |
      #######+#######
      #.............#
      #.....O.O.....#
      #....O...O....#
      #...O.....O...#
      +.............+
      #...O.....O...#
      #....O...O....#
      #.....O.O.....#
      #.............#
      #######+#######
  sluices:
    weight: 3
    map: |
      #######+#######
      #~~~#.....#~~~#
      #~~~#.....#~~~#
      #~~.........~~#
      #.............#
      +...~~...~~...+
      #.............#
      #~~.........~~#
      #~~~#.....#~~~#
      #~~~#.....#~~~#
      #######+#######
  switchback:
    weight: 3
    map: |
      #######+#######
      #...:.........#
      #...:.:::::::.#
      #.:.:.......:.#
      #.:.:::::::.:.#
      +.:.........:.+
      #.:.:::::::.:.#
      #.:.......:.:.#
      #.:::::::.:...#
      #.........:...#
      #######+#######
  pinwheel:
    weight: 3
    map: |
      #######+#######
      #.............#
      #.#####....#..#
      #..........#..#
      #..#.......#..#
      +..#..~.~..#..+
      #..#.......#..#
      #..#..........#
      #..#....#####.#
      #.............#
      #######+#######
  guard_post:
    weight: 3
    map: |
      #######+#######
      ###.........###
      ##...........##
      #...##...##...#
      #...#.....#...#
      +......@......+
      #...#.....#...#
      #...##...##...#
      ##...........##
      ###.........###
      #######+#######

rooms: {variety: 60, shapes: [plain, four_posts, basin]}

roles:
  entry: {shapes: [four_posts], prefabs: [porch]}
  exit: {shapes: [fonts], prefabs: [inner_sanctum]}
  boss: {shapes: [broken_corners], prefabs: [idol_court, sun_pool]}
  miniboss: {shapes: [peristyle, garden, avenue, broken_corners], prefabs: [duelling_floor]}
  shrine: {shapes: [fonts], prefabs: [spring]}
  vault: {shapes: [island], prefabs: [treasury]}
  chamber:
    shapes: [plain, four_posts, stelae, basin, fonts, pit, fire_pit, broken_corners]
    prefabs: [four_blocks, lozenge, sluices, pinwheel]
  hall: {shapes: [colonnade, hypostyle, peristyle, atrium, canal, avenue, garden]}
  gallery: {shapes: [colonnade, baths, rift, causeway, avenue], prefabs: [crossed_bridges]}
  guardroom: {shapes: [four_posts, rift], prefabs: [guard_post, four_blocks]}
  lair: {shapes: [baths, broken_corners, stelae], prefabs: [sluices]}
  antechamber: {shapes: [colonnade, causeway, canal, avenue, fire_walk]}
  trial: {shapes: [island, tank, fire_walk], prefabs: [switchback, rim_walk, crossed_bridges]}
  cell: {shapes: [plain, fonts, pit], prefabs: [lozenge]}
  cache: {shapes: [plain, four_posts]}

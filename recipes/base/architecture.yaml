description: The shapes and room sizes that the built-in recipes share.
extends: base/terrain

shapes:
  # Plain rooms.
  room: {weight: 6, size: {max: 9}}
  octagon: {weight: 2, outline: octagon, size: {max: 11}}
  rotunda: {weight: 2, outline: round, size: {max: 9}}
  crossing: {weight: 3, outline: cross, size: {min: 7}}
  ell: {weight: 3, outline: ell, size: {min: 6}}
  tee: {weight: 2, outline: tee, size: {min: 7}}
  lozenge: {weight: 2, outline: diamond}
  ossuary: {weight: 4, outline: niches}
  chapel: {weight: 4, outline: apse, size: {max: 11}}

  # Pillars.
  four_posts: {weight: 3, size: {min: 6}, pillars: corners}
  bastion: {weight: 3, outline: bastion, pillars: corners}
  colonnade: {weight: 4, size: {min: 5}, pillars: rows}
  hypostyle: {weight: 3, size: {min: 7}, pillars: grid}
  nave: {weight: 5, outline: apse, size: {min: 7}, pillars: rows}
  peristyle: {weight: 4, outline: round, size: {min: 9}, pillars: ring}
  tombs: {weight: 4, size: {min: 7}, pillars: tombs, terrain: {pillars: tomb}}

  # Water.
  font: {weight: 2, outline: octagon, water: center}
  well: {weight: 4, outline: round, water: center}
  baptistery: {weight: 3, outline: cross, size: {min: 7}, water: center}
  impluvium: {weight: 2, size: {min: 7, max: 11}, water: center, pillars: corners}
  atrium: {weight: 4, size: {min: 9}, water: center, pillars: ring}
  cistern: {weight: 3, size: {min: 7}, water: center, pillars: grid}
  canal: {weight: 3, outline: niches, size: {min: 7}, water: channel}
  baths: {weight: 2, size: {min: 7}, water: flanks}

  # Chasms.
  rift: {weight: 2, size: {min: 7}, chasm: across}
  causeway: {weight: 2, size: {min: 7}, chasm: flanks}
  pit: {weight: 3, outline: octagon, size: {min: 9}, chasm: center}
  island: {weight: 4, outline: round, size: {min: 9}, chasm: moat}

  # Set pieces.
  basilica: {weight: 4, outline: basilica, size: {min: 13}, pillars: rows}
  sunken_basilica: {weight: 3, outline: basilica, size: {min: 13}, water: channel, pillars: rows}
  throne_over_the_deep: {weight: 3, outline: apse, size: {min: 15}, chasm: flanks}
  arena: {weight: 3, outline: round, size: {min: 15}, chasm: moat}
  citadel: {weight: 2, outline: bastion, size: {min: 15}, water: moat, pillars: corners}

  # Dug rather than built.
  cave: {weight: 5, outline: cave}
  grotto: {weight: 4, outline: cave, water: patch}
  dripstone: {weight: 3, outline: cave, pillars: scattered}
  stream: {weight: 2, outline: cave, size: {min: 6}, water: winding}
  fissure: {weight: 2, outline: cave, size: {min: 7}, chasm: winding}
  sinkhole: {weight: 1, outline: cave, size: {min: 8}, chasm: patch}
  warren: {weight: 3, outline: warren}

rooms:
  variety: 100
  shapes: &ordinary [room, octagon, rotunda, crossing, ell, tee, ossuary, four_posts, font, impluvium,
                     tombs, rift]

super_rooms:
  shapes: [cave, grotto, dripstone, stream, fissure, sinkhole, warren]

roles:
  entry:
    size: {min: 5, max: 11}
    shapes: [octagon, rotunda, crossing, four_posts, chapel, bastion]
  exit:
    size: {min: 5, max: 9}
    shapes: [octagon, rotunda, lozenge, chapel]
  boss:
    size: {min: 13, max: 25}
    shapes: [basilica, sunken_basilica, throne_over_the_deep, arena, citadel]
  miniboss:
    size: {min: 9, max: 15}
    shapes: [nave, peristyle, bastion, island, pit, atrium]
  shrine:
    size: {min: 5, max: 11}
    shapes: [chapel, font, well, baptistery]
    merges: false
  vault:
    size: {min: 5, max: 11}
    shapes: [octagon, lozenge, bastion, crossing, island]
  chamber:
    size: {min: 4, max: 13}
    shapes: *ordinary
  hall:
    size: {min: 7, max: 17}
    shapes: [colonnade, hypostyle, nave, peristyle, atrium, cistern, baths, rift, causeway, pit, tombs]
  gallery:
    size: {min: 4, max: 17}
    shapes: [ossuary, colonnade, canal, causeway, room]
  guardroom:
    size: {min: 6, max: 13}
    shapes: [room, four_posts, bastion, tee, ell, rift]
  lair:
    size: {min: 6, max: 17}
    shapes: [cave, grotto, dripstone, fissure, tombs]
  antechamber:
    size: {min: 5, max: 13}
    shapes: [octagon, colonnade, font, ossuary, crossing]
  trial:
    size: {min: 5, max: 15}
    shapes: [rift, causeway, island, pit, hypostyle, cistern, crossing]
  cell:
    size: {min: 3, max: 6}
    shapes: [room, octagon, chapel]
  cache:
    size: {min: 3, max: 5}
    shapes: [room, rotunda]
    merges: false

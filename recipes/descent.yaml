description: Six floors, from a buried city down to a fortress in the fire, with one artefact and one last boss.
extends: crypt

loot:
  first_flame:
    description: The lamp that lit the city. Its light strips the Ashen King of his armour.
    weight: 0
    spot: focus
    habitat: {is: vault}

run:
  # Each floor is larger than the last, and its depth raises what its enemies may cost. Down to the
  # fifth, a miniboss holds the stairs.
  floors:
    - description: What is left of the city, under the open sky.
      extends: ruins
      path:
        steps: {min: 9, max: 10}
        landmarks: {miniboss: null, boss: {role: miniboss}}
      branches: {rooms: {min: 11, max: 13}}
      clusters:
        outskirts: {count: 1}
        forum: {count: 1}
        floodland: {count: 0}
        necropolis: {count: 0}

    - description: The temple under its last precinct.
      extends: temple
      flows:
        great_hall: &guarded {rooms: {idol: miniboss}}
        processional: *guarded
        two_wings: *guarded
        well: *guarded

    - description: The priests' catacombs, where the water has broken in.
      path:
        steps: {min: 12, max: 14}
        landmarks: &two_guards {boss: {role: miniboss}}
      branches: {rooms: {min: 18, max: 20}}
      features:
        canal: {chance: 35}
        sewer: {chance: 20}
        reservoir: {chance: 30}
        sump: {chance: 15}
        great_rift: null
        charnel_pit: null
      quests: {the_silent_bell: null}

    - description: The caves that the water drains into.
      extends: caverns
      path: {steps: {min: 14, max: 16}, landmarks: *two_guards}
      branches: {rooms: {min: 20, max: 23}}
      features:
        black_river: {chance: 35}
        sunless_sea: {chance: 65}
        crevasse: null
        gulf: null
        lava_flow: null
        lava_lake: null
      growth: {dunes: null, fungus_bed: {chance: 100}, moss_bank: {chance: 100}}

    - description: Hot caves of ash and mud, along the lava.
      extends: caverns
      path: {steps: {min: 16, max: 18}, landmarks: *two_guards}
      branches: {rooms: {min: 22, max: 25}}
      features:
        lava_flow: {chance: 55}
        lava_lake: {chance: 45}
        black_river: null
        crevasse: null
        gulf: null
        sunless_sea: null
      growth: {dunes: null, fungus_bed: null, moss_bank: null, scree: {chance: 100}}
      shapes:
        fissure: {weight: 4, terrain: {chasm: lava}}
        sinkhole: {weight: 4, terrain: {chasm: lava}}
        grotto: {weight: 1, terrain: {water: mud}}
        stream: {weight: 0}
        mushroom_forest: {weight: 0}

    - description: The Ashen King's fortress, behind a moat of fire.
      extends: keep
      path: {steps: {min: 18, max: 20}}
      branches: {rooms: {min: 25, max: 28}}
      features:
        moat: {terrain: lava, chance: 100}
        inner_moat: {terrain: lava, chance: 100}
        dry_moat: null
        inner_ditch: null
        mill_race: {terrain: lava}
        mere: {terrain: lava}
      quests: {the_beacon: null}
      growth: {green: {terrain: ash}, burning: {chance: 100}}
      shapes: {orchard: {terrain: {floor: ash, pillars: crystal}}}
      bestiary:
        usurper: null
        ashen_king:
          description: Iron does not bite on him while he stands in shadow.
          boss: true
          cost: 30
          habitat: {is: boss}
          followers: {knight: {min: 2, max: 3}, war_mage: {min: 1, max: 2}}
          lives_with: [crossbowman]

  rules:
    one_artefact: {floors: {min: 3, max: 5}, content: {is: first_flame, min: 1, max: 1}}
    one_last_boss: {floors: 6, content: {is: ashen_king, min: 1, max: 1}}

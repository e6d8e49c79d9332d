description: Loops and puzzles for a production to splice into the path, in the roles of base/grammar.

flows:
  two_routes:
    description: A short way past a guard, and a long way round.
    rooms: {watch: guardroom}
    links:
      - {from: in, to: watch, through: {rooms: {min: 1, max: 2}}}
      - [watch, out]
      - {from: in, to: out, through: {rooms: {min: 4, max: 6}}}
  lock_first:
    description: A locked door, and a long way to its key that drops the party back before it.
    rooms:
      porch: chamber
      niche: {role: chamber, holds: [porch_key]}
    links:
      - {from: in, to: porch, through: {rooms: 1}}
      - {from: porch, to: out, keys: porch_key}
      - {from: porch, to: niche, through: {rooms: {min: 4, max: 6}}}
      - {from: niche, to: in, kind: drop}
  hub:
    description: A hall whose door needs the key at the end of each of two spokes.
    rooms:
      hub: hall
      den: {role: lair, holds: [den_key]}
      niche: {role: chamber, holds: [niche_key]}
    links:
      - [in, hub]
      - {from: hub, to: out, keys: [den_key, niche_key]}
      - {from: hub, to: den, through: {rooms: {min: 0, max: 2}}}
      - {from: hub, to: niche, through: {rooms: {min: 1, max: 2}}}
  way_home:
    description: A long way out, and a door that is barred until the party lifts the bar from there.
    rooms: {far_end: chamber}
    links:
      - {from: in, to: far_end, through: {rooms: {min: 3, max: 5}}}
      - [far_end, out]
      - {from: far_end, to: in, opens_from: far_end, through: {rooms: {min: 0, max: 3}}}
  secret_way_home:
    description: A long way out, and a secret shortcut back.
    rooms: {far_end: chamber}
    links:
      - {from: in, to: far_end, through: {rooms: {min: 3, max: 5}}}
      - [far_end, out]
      - {from: far_end, to: in, secret: true, through: {rooms: {min: 0, max: 3}}}

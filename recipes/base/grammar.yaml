description: The roles, arc, productions and rules that the built-in recipes share.

tags:
  safe: {description: A place to rest. Nothing hostile is put here or next door.}
  dense: {description: A high encounter budget.}

roles:
  entry: {tags: [safe], tension: -10}
  exit: {dead_end: true, tension: -70}
  miniboss: {tags: [dense], tension: 25}
  boss: {tags: [dense], tension: 20}
  shrine: {tags: [safe], tension: -30}
  vault: {dead_end: true, tension: 10}
  chamber: {description: An ordinary room.}
  hall: {description: A large room., tension: 5}
  gallery: {description: A room to pass through., tension: -5}
  guardroom: {tags: [dense], tension: 10}
  lair: {tags: [dense], tension: 15}
  antechamber: {description: The quiet before a fight., tension: -10}
  trial: {description: A room that tests a skill.}
  cell: {description: A small dead end., dead_end: true, tension: -10}
  cache: {description: A hoard behind a secret door., dead_end: true, tension: -20}

path:
  landmarks:
    miniboss: {progress: 50}
    boss: {before_exit: 1}

arc:
  buildup: {until: 40, tension: {from: 10, to: 35}, production: buildup}
  escalation: {until: 75, tension: {from: 35, to: 65}, production: escalation}
  compression: {until: 100, tension: {from: 60, to: 90}, production: compression}

branches:
  production: side_trip

locks:
  keys: [iron_key, brass_key, bone_key, silver_key, jade_key, ember_key, glass_key, gold_key]
  rooms: {is: vault}

productions:
  passage:
    chamber: {weight: 5, rooms: [chamber]}
    gallery: {weight: 3, rooms: [gallery], when: {not: gallery}}
    hall: {weight: 4, rooms: [hall], when: {not: hall}}
  buildup:
    onward: {weight: 12, rooms: [passage]}
    watch: {weight: 2, rooms: [guardroom], link: door}
    rest: {weight: 1, rooms: [shrine], when: {not: shrine}}
  escalation:
    onward: {weight: 8, rooms: [passage]}
    watch: {weight: 3, rooms: [guardroom], when: {not: guardroom}}
    den: {weight: 2, rooms: [gallery, lair]}
    rest: {weight: 1, rooms: [shrine], when: {not: shrine}}
  compression:
    onward: {weight: 4, rooms: [passage]}
    last_watch: {weight: 3, rooms: [guardroom], when: {not: guardroom}}
    hush: {weight: 4, rooms: [antechamber], when: {not: antechamber}}
  side_trip:
    onward: {weight: 20, rooms: [passage]}
    den: {weight: 3, rooms: [lair], when: {not: lair}}
    rest: {weight: 2, rooms: [shrine], when: {not: shrine}}
    test: {weight: 2, rooms: [trial], when: {not: trial}}
    nook: {weight: 4, rooms: [cell]}
    hoard: {weight: 3, rooms: [cache], link: secret}
    treasure: {weight: 2, rooms: [vault], when: {place: branch}}
    guarded_treasure: {weight: 3, rooms: [guardroom, vault]}

rules:
  safe_rooms_apart: {rooms: {is: safe}, distance: {to: {is: dense}, min: 2}}
  safe_means_safe: {rooms: {is: safe}, content: {is: enemy, max: 0}}
  somewhere_to_rest: {rooms: {is: shrine}, count: {min: 1}}
  one_way_to_boss: {rooms: {is: boss}, exits: {max: 2}}
  approach_narrows: {rooms: {before: {is: boss, steps: 2}}, exits: {max: 2}}
  approach_is_bare: {rooms: {before: {is: boss, steps: 2}}, content: {is: pickup, max: 0}}
  vaults_apart: {rooms: {is: vault}, count: {per: quadrant, max: 1}}
  tight_second_half: {rooms: {progress: {min: 50}}, branch_ratio: {max: 60}}
  calm_corridors: {turns: {window: 12, max: 3}}
  rest_is_easy_to_find:
    description: A safe room that looks near is near.
    rooms: {is: safe}
    walk_to_nearby: {radius: 14, max: 7}

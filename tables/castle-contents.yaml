title: In the castle †
secret: true
rows:
  - "A nest of curtains, and in it 2d6 [[Bestiary#Giant rat|giant rats]]."
  - "No roof. A rowan grows through the floor, hung with villagers’ rags, one for each lost girl."
  - "A mercenary’s bedroll, and his dice. Both are loaded: the bedroll with 2d10 gp."
  - "Charred beams overhead. A loud noise brings one down: save, or take 1d8."
  - "A [[Bestiary#Giant spider|giant spider]] in the chimney, with a cocooned Scornsman who is not yet sorry."
  - "LEAVE IT BE, chalked on every wall. Under the chalk, in old soot: WE TRIED."
  - "A tapestry of the bay, worth 100 gp. Somebody has unpicked one large shape from the water."
  - "Bare and dry, with a door that bars. A good place to sleep, but for the dreams."

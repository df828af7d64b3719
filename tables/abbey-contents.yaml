title: In the abbey †
secret: true
rows:
  - "1d4 [[Bestiary#Gray sister|gray sisters]], sweeping the same yard of floor."
  - "Straw men in fine gowns, each stabbed under the left ribs a thousand times."
  - "A novice’s letter home, unfinished. Her brother is still in the village."
  - "A stoup of water that is still holy: 1d3 vials."
  - "Shadows of kneeling women, with nobody to cast them. Step on one, and it stands up as a [[Bestiary#Gray sister|gray sister]]."
  - "A psalter with silver clasps, worth 120 gp, or Sister Wren’s lifelong thanks."

title: Points and highest spell level
key: Level
columns: [Cleric points, Cleric spells, Mage points, Mage spells]
rows:
  1: [0, "–", 1, I]
  2: [1, I, 2, I]
  3: [2, I, 5, II]
  4: [4, II, 8, II]
  5: [6, II, 11, III]
  6: [13, IV, 14, III]
  7: [23, V, 20, IV]
  8: [30, V, 27, IV]
  9: [36, V, 32, V]
  10: [45, V, 43, V]
  11: [51, V, 51, V]
  12: [60, V, 66, VI]

title: Points and highest spell level
key: Level
columns: [Cleric points, Cleric limit, Mage points, Mage limit]
rows:
  1: [0, none, 1, 1]
  2: [1, 1, 2, 1]
  3: [2, 1, 5, 2]
  4: [4, 2, 8, 2]
  5: [6, 2, 11, 3]
  6: [13, 4, 14, 3]
  7: [23, 5, 20, 4]
  8: [30, 5, 27, 4]
  9: [36, 5, 32, 5]
  10: [45, 5, 43, 5]
  11: [51, 5, 51, 5]
  12: [60, 5, 66, 6]

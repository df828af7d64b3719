title: Further spells at the start
key: Score
columns: [Spells]
rows:
  3-8: One of 1st level, rolled
  9-12: One of 1st level, picked
  13-15: Two of 1st level, one rolled and one picked
  16-17: Two of 1st level, picked
  18: Two of 1st level, picked, and one of 2nd, rolled

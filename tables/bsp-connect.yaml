title: How it connects
die: d6
rows:
  1-2: One way, to one neighbour
  3: Two ways, both to one neighbour
  4-5: One way each to two neighbours
  6: One way to every neighbour

title: A dungeon by halves
seed: 313
size: 20x16
halls: 1
tables:
  doors: {none: 1, door: 2}
  features: {none: 1}

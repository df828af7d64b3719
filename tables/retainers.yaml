title: Who answers
key: Sought
columns: [Penalty, Recruited]
rows:
  Men-at-arms: [0, 1d10]
  Fighters: [10, 1d6]
  Clerics: [50, 1d3]
  Dwarves: [75, 1d6]
  Magic-users: [100, 1]
  Elves: [150, 1]

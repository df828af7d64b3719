title: Lizardman values
key: Value
columns: [XP cost, Fighting, HP]
rows:
  0: [350, "+0", "+0"]
  1: [850, "+1", "+0"]
  2: ["1,350", "+1", "+1"]
  3: ["1,850", "+2", "+1"]
  4: ["2,350", "+2", "+2"]

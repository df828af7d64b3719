title: A caster’s points
inputs:
  class: {label: Class, choices: [Cleric, Magic-user], default: Magic-user}
  level: {label: Level, from: 1, to: 12, default: 3, print: [1, 2, 3, 4, 5, 6]}
  score: {label: Wisdom or Intelligence, from: 3, to: 18, default: 12, print: [6, 12, 15]}
let:
  line: row('spell-points-by-level', level)
  cleric: class == 'Cleric'
outputs:
  points: {label: Spell points, value: "max(0, (line.cleric_points if cleric else line.mage_points) + (score >= 15) - (score <= 6))"}
  highest: {label: Highest spell level, value: line.cleric_limit if cleric else line.mage_limit}

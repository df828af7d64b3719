title: A lizardman class
inputs:
  strength: {label: Strength, from: 3, to: 18, default: 13, print: [8, 9]}
  intelligence: {label: Intelligence, from: 3, to: 18, default: 8, print: [9, 10]}
  value: {label: Lizardman value, rows: "[[lizardman-values]]", default: 2}
  bought: {label: Fighting bought, from: 0, to: 4, default: 2}
  level: {label: Level, from: 1, to: 14, default: 9, print: [9, 10, 11, 12, 13, 14]}
outputs:
  qualifies: {label: Qualifies, value: strength >= 9 and intelligence <= 9}
  cost: {label: Cost of the value, value: value.xp_cost, unit: XP}
  hp: {label: HP value, value: value.hp, format: signed}
  fighting: {label: Fighting value, value: "min(4, bought + value.fighting)"}
  extra: {label: Extra XP to reach it, value: "45000 * max(0, level - 8)"}

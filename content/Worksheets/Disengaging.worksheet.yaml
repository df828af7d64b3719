title: Disengaging
inputs:
  bonus: {label: Skill + Agility, from: -2, to: 8, default: 2, print: [0, 1, 2, 3, 4]}
outputs:
  chance: {label: Breaks off, value: "odds('2d6').at_least(10 - bonus)", format: percent, decimals: 0}

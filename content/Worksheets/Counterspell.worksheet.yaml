title: The counter fails
inputs:
  mage: {label: Your level, from: 1, to: 14, default: 3, print: [1, 3, 5, 7]}
  caster: {label: Caster’s level, from: 1, to: 14, default: 5, print: [2, 4, 6, 8, 10]}
outputs:
  fails: {label: The counter fails, value: "clamp(caster - mage, 0, 6) / 6", format: percent, decimals: 0}

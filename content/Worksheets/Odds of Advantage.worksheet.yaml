title: Odds of Advantage
note: The edge is the pursuer’s skill and Agility, less the prey’s.
inputs:
  edge: {label: Pursuer’s edge, from: -6, to: 6, default: 0, print: [-3, -2, -1, 0, 1, 2, 3]}
let:
  margin: odds('2d6-2d6')
outputs:
  pursuer: {label: Pursuer has Advantage, value: margin.at_least(-edge), format: percent, decimals: 0}
  narrowly: {label: "… by 0–2, at −2 to hit", value: pursuer - clearly, format: percent, decimals: 0}
  clearly: {label: "… by 3 or more, at +0", value: margin.at_least(3 - edge), format: percent, decimals: 0}
  prey: {label: Prey has Advantage, value: 1 - pursuer, format: percent, decimals: 0}
  untouched: {label: Prey holds it all five turns, value: prey ** 5, format: percent, decimals: 0}

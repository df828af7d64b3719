title: One blow
inputs:
  htk: {label: Current HTK, from: 1, to: 50, default: 6, print: [1, 2, 3, 4, 6, 8, 12]}
  damage: {label: Damage, choices: [1d6-1, d4, d6, d8, d10, 2d6, 3d6], default: d6}
outputs:
  kills: {label: Kills, value: "odds(damage).at_least(htk)", format: percent, decimals: 0}
  hits: {label: Costs 1 HTK, value: "odds(damage).at_least(1) - kills", format: percent, decimals: 0, print: false}

title: Days of bloodtaint
inputs:
  level: {label: Scion’s level, from: 1, to: 14, default: 9, print: [3, 5, 7, 9, 11, 14]}
  lord: {label: Lord’s HD, from: 11, to: 36, print: [11, 14, 18, 24]}
  uses: {label: Uses of Azrai’s powers, from: 0, to: 20, print: [0]}
  blessed: {label: Days of remove curse, from: 0, to: 20, print: [0]}
outputs:
  penalty: {label: Save vs Death, value: "min(0, level - lord)", format: signed}
  days: {label: Days left, value: "max(0, level * level - uses + blessed)"}

title: How strong is its blood?
inputs:
  bld: {label: Rolled BLD, from: 9, to: 18, print: [9, 11, 13, 16, 18]}
let:
  dice: odds('4d6kh3')
  # A score is 9, and one more for each higher number that the dice reach.
  above(n): 0 if n > 18 else dice.at_least(n) + above(n + 1)
outputs:
  chance: {label: Exactly, value: dice.at_most(9) if bld == 9 else dice.exactly(bld), format: percent}
  or_more: {label: Or more, value: 1 if bld == 9 else dice.at_least(bld), format: percent}
  mean: {label: Average BLD, value: 9 + above(10), print: false}

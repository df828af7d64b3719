title: A child’s attribute
inputs:
  father: {label: Father, rows: "[[parents-dice]]", default: 18, print: [6, 9, 12, 15, 18]}
  mother: {label: Mother, rows: "[[parents-dice]]", default: 11, print: [Unblooded, 6, 9, 12, 15, 18]}
  score: {label: Hoped-for score, from: 3, to: 18, default: 13}
let:
  # The chance of reaching n with the rolled die, then with the mother's too, then with all three.
  one(n): odds('d6').at_least(n)
  two(n): (one(n - mother.low) + one(n - mother.middle) + one(n - mother.high)) / 3
  three(n): (two(n - father.low) + two(n - father.middle) + two(n - father.high)) / 3
  handed_down(parent): (parent.low + parent.middle + parent.high) / 3
outputs:
  mean: {label: Child’s average, value: "handed_down(father) + handed_down(mother) + odds('d6').mean", decimals: 1}
  at_least: {label: That score or better, value: three(score), format: percent, decimals: 0, print: false}

title: For the dip
inputs:
  servings: {label: Servings, from: 1, to: 24, default: 6, print: [3, 6, 12]}
let:
  batches: servings / 6
outputs:
  onions: {label: Onions, value: batches, format: fraction}
  shallots: {label: … or shallots, value: 4 * batches, format: fraction}
  butter: {label: Butter, value: batches, unit: tbsp, format: fraction}
  flour: {label: Plain flour, value: batches, unit: tbsp, format: fraction}
  milk: {label: Milk, value: batches / 2, unit: cup, format: fraction}
  beer: {label: Beer, value: batches / 2, unit: cup, format: fraction}
  honey: {label: Honey, value: batches, unit: tbsp, format: fraction}
  mustard: {label: Mustard, value: batches, unit: tbsp, format: fraction}
  salt: {label: Salt, value: batches / 2, unit: tsp, format: fraction}

title: For the bites
inputs:
  servings: {label: Servings, from: 1, to: 24, default: 6, print: [3, 6, 12]}
let:
  batches: servings / 6
outputs:
  fish: {label: White fish, value: round(1000 * batches), unit: g}
  fish_lb: {label: … or in pounds, value: 2 * batches, format: fraction}
  crumbs: {label: Breadcrumbs, value: 2 * batches, unit: cups, format: fraction}
  cumin: {label: Cumin, value: batches, unit: tsp, format: fraction}
  paprika: {label: Smoked paprika, value: batches, unit: tsp, format: fraction}
  salt: {label: Salt, value: batches, unit: tsp, format: fraction}
  eggs: {label: Eggs, value: ceil(2 * batches)}
  milk: {label: Milk, value: batches / 2, unit: cup, format: fraction}
  oil: {label: Oil, value: batches, unit: litre, format: fraction}
  oil_pints: {label: … or in pints, value: 2 * batches, format: fraction}

title: Domain revenue
inputs:
  families: {label: Families, from: 1, to: 500, default: 85, print: [1, 85, 100, 125, 150, 200]}
  mine: {label: Mine reopened, checkbox: true}
  lighthouse: {label: Lighthouse rebuilt, checkbox: true}
  reef: {label: Reef cleansed, checkbox: true}
outputs:
  per_family: {label: Each family pays, value: 4 + 3 * mine + lighthouse + reef, unit: gp, print: false}
  monthly: {label: Each month, value: families * per_family, unit: gp}

title: Chance of hiring
inputs:
  gold: {label: Gold spent, unit: gp, from: 0, to: 300, default: 100, print: [25, 50, 75, 100, 150, 200, 250]}
  sought: {label: Sought, rows: "[[retainers]]", default: Fighters}
outputs:
  chance: {label: Chance of hiring, value: "clamp(gold - sought.penalty, 0, 100) / 100", format: percent}
  recruited: {label: Recruited, value: sought.recruited, print: false}
  sure: {label: Certain at, value: 100 + sought.penalty, unit: gp, print: false}

title: Stolen blood
inputs:
  killer: {label: Killer’s BLD, from: 0, to: 24, default: 12, print: [9, 13, 18]}
  victim: {label: Victim’s BLD, from: 3, to: 24, default: 16, print: [12, 16, 21]}
let:
  bonus(bld): row('bloodline-strength', bld).bonus
outputs:
  by_steel: {label: BLD by steel, value: none if killer == 0 else killer + (victim > killer)}
  by_silver: {label: By blood-silver, value: "max(killer, victim)"}
  save: {label: Must then save, value: bonus(by_silver) > bonus(killer)}

title: From monster to Lord
inputs:
  hd: {label: Monster’s HD, from: 1, to: 40, default: 3, print: [1, 3, 5, 7, 9, 12, 16, 20, 24]}
  size: {label: Monster’s size, choices: [Small, Man-sized, Large, Huge, Gigantic, Colossal], default: Man-sized}
  bld: {label: BLD, from: 9, to: 24, default: 14, print: [9, 13, 16, 18, 19, 21, 24]}
  peopled: {label: Families live in its domain, checkbox: true, print: [no]}
let:
  gained: lord_hd - hd
  steps(n): sum(n >= 5, n >= 9, n >= 13, n >= 17, n >= 21, n >= 25, n >= 29, n >= 33, n >= 36)
outputs:
  lord_hd: {label: Lord’s HD, value: "max(hd, clamp(ceil(hd * 3 / 2), 11, 36))"}
  damage: {label: Average damage, value: 2 * gained, format: signed}
  ac: {label: AC, value: gained, format: signed}
  abilities: {label: Special abilities, value: gained // 4}
  asterisks: {label: Asterisks for XP, value: abilities + 1, format: signed}
  lord_size:
    label: Lord’s size
    value: "{'Small': 'Large', 'Man-sized': 'Large', 'Large': 'Huge', 'Huge': 'Gigantic', 'Gigantic': 'Colossal', 'Colossal': 'Colossal'}[size]"
  bonus: {label: BLD bonus, value: "row('bloodline-strength', bld).bonus", format: signed}
  powers: {label: Bloodline powers, value: 1 + bonus + steps(lord_hd)}
  holding: {label: Rank of Chaos Holding, value: none if peopled else lord_hd}

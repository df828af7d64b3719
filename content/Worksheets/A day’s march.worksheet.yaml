title: A day’s march
inputs:
  ground: {label: Ground, choices: [Plains, Hills, Woods, Thick forest, Mountains, Swamp]}
  road: {label: Road or trail, checkbox: true}
  horses: {label: Horses, checkbox: true}
  overloaded: {label: Overloaded, checkbox: true, print: [no]}
let:
  usual: 3 if ground == 'Plains' else 1 if ground in ['Mountains', 'Swamp'] else 2
  riding: 1 if ground == 'Plains' else -1 if ground == 'Thick forest' else 0
outputs:
  pace: {label: Hexes a day, value: "max(1, usual + road + horses * riding - overloaded)"}
  miles: {label: Miles a day, value: 6 * pace}

title: Tideborn March
scale: 1 mile
size: 11x9
terrain: farmland
large_hex: {centre: 0605, across: 6, name: Six-mile hex}
regions:
  Farmlands and Road:
    terrain: farmland
    hexes: 0104..0405 0504..0606 0704..0805
    known: Fairly safe by day, but for bandits.
    encounters: "[[farmland-encounters]]"
  The Hills:
    terrain: hills
    hexes: 0101..0503 0601..0602
    known: Bandits by day, wild beasts by night.
    encounters: "[[hill-encounters]]"
  The Woods:
    terrain: forest
    hexes: 0701..1102 0603..1003 0904
    known: The worst place on land. The dead walk there, with wicked fey and giant spiders.
    encounters: "[[wood-encounters]]"
  The Swamp:
    terrain: swamp
    hexes: 0106..0409 0507..0508
    known: Lizardmen and toadmen at war, among giant toads and bog zombies.
    encounters: "[[swamp-encounters]]"
  The Sea:
    terrain: sea
    hexes: 0607..1109 0509 0706 0906..1106 1004..1105 1103
    known: Cruel, and full of nightmares from deep water.
    encounters: "[[sea-encounters]]"
hexes:
  0606: {feature: village, name: Tideborn, page: "[[Tideborn Village]]", known: "Beds, boats and gossip."}
  0806: {terrain: hills, feature: castle, name: Castle Tideborn, page: "[[Castle Tideborn]]", known: Yours.}
  0603: {feature: abbey, name: Abbey of St. Lena, page: "[[Abbey of St. Lena]]", known: Haunted.}
  0403: {feature: mine, name: Copper Mines, page: "[[Copper Mines]]", known: Held by the Broken Skull Gang.}
  0407: {feature: huts, name: Lizard Village, page: "[[Lizard Village]]", known: Older than anything else here.}
  0306: {feature: shrine, name: Toad Cult, page: "[[Toad Cult]]", secret: true, note: Only the lizardmen know the way.}
  0905: {terrain: hills, feature: lighthouse, name: Lighthouse, page: "[[The Lighthouse]]", known: Dark.}
  0708: {feature: reef, name: The Reef, page: "[[The Reef]]", known: Fishmen.}
paths:
  - {kind: road, through: 0004 0304 0505 0606}
  - {kind: trail, through: 0606 0705 0805 0806}
  - {kind: trail, through: 0805 0905}
  - {kind: trail, through: 0606 0603}
  - {kind: trail, through: 0505 0403}
  - {kind: stream, through: 0201 0203 0105 0207 0408 0509}

title: The sea
secret: true
die: d8
columns: [Day, Night]
rows:
  1: ["1d4 [[Bestiary#Shark|sharks]], keeping pace", "A [[Bestiary#Lantern maw|lantern maw]], showing a harbour light"]
  2: ["1d6 [[Bestiary#Fishman|fishmen]], boring through the hull", "2d6 [[Bestiary#Fishman|fishmen]], on their way to the village"]
  3: ["A squall. Bail for an hour, or swim", "An [[Bestiary#Ink-priest|ink-priest]] and 1d6 [[Bestiary#Fishman|fishmen]], at prayer"]
  4: ["A village boat, with nobody in it", "1d6 [[Bestiary#Drowned man|drowned men]], asking for a lift"]
  5: ["Wreckage. In it: ![[sea-finds]]", "1d3 [[Bestiary#Lodger|lodgers]], towing a bundle to the Rock"]
  6: ["A [[Bestiary#Giant crab|giant crab]], coming up the anchor rope", "The water glows. Something a mile long is passing"]
  7: ["Fog. Drift one hex toward the Reef", "Bells, from underneath"]
  8: ["Fishermen, throwing back a catch with fingers", "1d4 [[Bestiary#Shark|sharks]], fleeing"]

title: In the cellars †
secret: true
rows:
  - "Forty casks, all turned to seawater. In one, something knocks."
  - "2d4 [[Bestiary#Skeleton|skeletons]] in footmen’s livery, who take your cloaks and then your arms."
  - "Plague masks on pegs, each with a family crest. The herbs inside give +2 against stench."
  - "Beds with straps. The family tried everything to stop sleepwalking."
  - "1d4 [[Bestiary#Cultist|cultists]], salting something. They call you by your title."
  - "Plate stacked for a flight that never came: 1d6x50 gp, and heavy."
  - "A trapdoor that tips at a man’s weight. Save, or fall 10 feet among 1d6 [[Bestiary#Giant rat|giant rats]]."
  - "A nursery. The toy boats are all arranged to face down."
  - "1d3 [[Bestiary#Ghoul|ghouls]], up from the crypts to steal candles."
  - "Empty, but the walls sweat in time with the tide."

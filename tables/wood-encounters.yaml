title: The woods
secret: true
die: d8
columns: [Day, Night]
rows:
  1: ["1d3 [[Bestiary#Giant spider|giant spiders]], overhead", "2d3 [[Bestiary#Giant spider|giant spiders]], and the way back is webbed"]
  2: ["2d4 [[Bestiary#Skeleton|skeletons]] of the legion, still on patrol", "3d6 [[Bestiary#Skeleton|skeletons]], making camp"]
  3: ["1d6 [[Bestiary#Briar child|briar children]], who want to play", "2d6 [[Bestiary#Briar child|briar children]], with your voices"]
  4: ["A [[Bestiary#Thorn-wife|thorn-wife]], offering a short cut", "A [[Bestiary#Thorn-wife|thorn-wife]] and her 1d4 husbands, as [[Bestiary#Bandit|bandits]]"]
  5: ["A cocoon that begs politely", "1d6 [[Bestiary#Ghoul|ghouls]] from the plague pits"]
  6: ["1d3 [[Bestiary#Ghoul|ghouls]], asleep in a hollow oak", "1d4 [[Bestiary#Gray sister|gray sisters]], looking for a strayed novice"]
  7: ["The path has moved. Leave by a random side", "A line of chained girls, walking to the castle. They do not see you"]
  8: ["A woodcutter’s hut, with dinner on the table", "Dancing. Save vs Spells, or join it until dawn"]

title: In the deeps †
secret: true
rows:
  - "1d4 [[Bestiary#Lodger|lodgers]], hanging in a pool like washing. One waves."
  - "Carvings of the coast, with different seas. The Rock is in the last; the eyes are in all."
  - "A sunlit orchard, with a path. It is an illusion, and the path is a 20-foot drop."
  - "1d6 [[Bestiary#Drowned man|drowned men]], aldermen by their chains (200 gp each)."
  - "A legionary sapper’s bones, and his three unused jars of fire: 3d6 each."
  - "A [[Bestiary#Giant crab|giant crab]], wearing an earl’s helm worth 500 gp."
  - "Stone tablets, older than hands. A week’s study gives a new spell, and a dream."
  - "Slime, in a track as wide as a cart. Touching it is like a hit from the Aboleth."

title: In the crypts †
secret: true
rows:
  - "Shoes, in pairs, by size. Hundreds."
  - "1d4+1 [[Bestiary#Ghoul|ghouls]] in maids’ caps, carrying towels."
  - "Mirrors, all turned to the wall. One is silver, worth 200 gp."
  - "A girl’s ghost, who asks if it is her turn. Told no, she shows you a secret door."
  - "An iron maiden with a tap. It snaps at whoever passes: save, or take 2d6."
  - "2d4 [[Bestiary#Skeleton|skeletons]] of the men-at-arms, with pitchforks still in them."
  - "Jars of rosewater. Behind them, a casket of hairpins worth 1d4x100 gp."
  - "A gutter of something warm. It runs uphill, toward the bath."
  - "Gowns on stands, which turn to follow the youngest of you."
  - "Names scratched low on the wall. The last is LENA, and a tally of one."

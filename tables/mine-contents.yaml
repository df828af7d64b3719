title: In the mines †
secret: true
rows:
  - "1d6 [[Bestiary#Bandit|bandits]], dicing for who has to fetch water."
  - "A rotten prop. Any blow against it drops the roof for 2d6, and blocks the way."
  - "The village’s tithe: barley, nets, and the reeve’s good chair."
  - "A seam of green ore as thick as a thigh. Someone has hung a coat on it."
  - "A tripwire, and a great many saucepans."
  - "Bad air. Torches burn blue, and whoever stays a turn saves or faints."

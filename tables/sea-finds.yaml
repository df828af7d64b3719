title: What the sea leaves†
secret: true
rows:
  - a sound cask of lamp oil.
  - a purse of 3d6 gp, with the hand.
  - a lump of ambergris, worth 1d4x100 gp.
  - a wedding ring that someone in the village would know.
  - an earl’s arm-ring, worth 150 gp.
  - a stoppered *potion of water breathing.*

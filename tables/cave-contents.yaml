title: In the sea caves †
secret: true
rows:
  - "A [[Bestiary#Giant crab|giant crab]], which has moved into a rowing boat."
  - "Weed that feels for ankles. Save, or be held until cut free; mind the tide."
  - "1d4 [[Bestiary#Drowned man|drowned men]], rowing on the bare floor."
  - "Cargo from a wreck. Under it: ![[sea-finds]]"
  - "A blowhole. At high tide it fires every turn, for 1d6."
  - "Eggs like glass floats. Each has a small face that you nearly know."

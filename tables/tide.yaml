title: The tide †
description: Each state lasts three hours, and the next follows.
secret: true
rows:
  - "**Low.** Sea caves are wet underfoot, and the Reef stands clear."
  - "**Rising.** Knee deep: half speed."
  - "**High.** Chest deep: quarter speed, −2 to hit, and torches in the teeth."
  - "**Falling.** Knee deep, and whatever you drop goes out to sea."

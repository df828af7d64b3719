title: What they do with loot
rows:
  - Leaves it lying in heaps where it was found.
  - Caches it below, behind traps, and sometimes posts a guard.
  - Smashes, burns or melts it on the spot.
  - Carries it off to a secret vault of dangerous things.

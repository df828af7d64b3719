title: Good eating
die: d6
columns: [Dish, Benefit]
rows:
  1: ["**Blood, drunk**", "Fresh from the kill, a dose heals 2 hp per HD. There may be one dose per HD. An alchemist’s flask keeps one fresh for a week."]
  2: ["**Blood, as a bath**", "Fresh, it heals 3 hp per HD of harm done by the breath. It serves one bather per 2 HD. One who bathes *alone* also saves at +2 against that dragon’s breath for a week."]
  3: ["**Gland**", "Three breaths at half strength, if you survive the meal."]
  4: ["**Bile**", "Not for drinking, but a fine marinade. Whatever is properly pickled in it keeps until the seal is broken."]
  5: ["**Meat**", "If safe, a week’s food for two people per HD."]
  6: ["**Wing soup**", "Take to the air within 4 hours, by wing or spell, and fly 50% faster for 10 minutes per HD. A small dragon makes 4 portions, a middling one 8, a large one 12. Some witches say that they can dry it to a powder, to be wetted and warmed."]

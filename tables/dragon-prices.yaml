title: Bill of fare
key: Item or service
columns: [Price in gp]
rows:
  Blood, one dose: 100
  Flask to keep one dose: "1,000"
  Recipe for the gland: "3,000"
  A chef to cook it: 500
  Bile, a pint: 30
  Wing soup, fresh: 50
  Wing soup, dried: 200

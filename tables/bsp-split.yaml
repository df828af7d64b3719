title: How to split
rows:
  - Top to bottom, dead centre
  - Top to bottom, west of centre
  - Top to bottom, east of centre
  - Side to side, dead centre
  - Side to side, north of centre
  - Side to side, south of centre

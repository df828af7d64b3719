title: What fills an area
rows:
  - Solid stone; pass it by
  - One room, wall to wall
  - A room one square in from each edge
  - A room in the middle half only
  - The largest triangle that fits
  - The largest oval that fits

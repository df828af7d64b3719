title: Blows to fell
note: Averages, counting only blows that land. With hit points, 0 is dead.
inputs:
  htk: {label: Hit points or HTK, from: 1, to: 50, default: 6, print: [1, 3, 6, 12, 20, 44]}
  damage: {label: Damage, choices: [d4, d6, d8, d10, 2d6], default: d6}
let:
  blows(h): "0 if h == 0 else 1 + (1 - odds(damage).at_least(h)) * blows(h - 1)"
  points(h): "1 + survived(h, min(h - 1, 12))"
  # The blows still needed after one of k damage or less, weighted by its chance.
  survived(h, k): "0 if k == 0 else odds(damage).exactly(k) * points(h - k) + survived(h, k - 1)"
outputs:
  hit_points: {label: By hp, value: points(htk), decimals: 1}
  mean: {label: By HTK, value: blows(htk), decimals: 1}

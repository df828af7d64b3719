title: The clergy of Athena
description: The last title serves for all higher levels.†
key: Level
columns: [Title]
rows:
  1: Deacon
  2: Presbyter
  3: Protopresbyter
  4: Archimandrite
  5: Exarch
  6: Suffragan
  7: Eparch
  8: Arch-Eparch
  9: Metropolitan
  10+: Patriarch or Matriarch

# Made up for Coordscope.
zonelines:
  z830:
    from:  [0.000, 4.000, 62.000]
    to:    sedgewater_fen
    at:    [10.000, -4.000, 135.000, 1.570796]
    scale: [1.000, 6.000]

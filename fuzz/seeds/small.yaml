image: fuzz/seeds/small.pgm
mode: scale
resolution: 0.5
origin: [-1.0, 2, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.2

# A quarter of the top speed among the packers; 60% by the office and the upper racks.
image: depot-speed.pgm
mode: scale
resolution: 0.5
origin: [0, 0, 0]
negate: 0
occupied_thresh: 1.0
free_thresh: 0.0

# A depot: packing tables in the middle, racks on the right. The robot docks at 1,5.
image: depot.pgm
mode: trinary
resolution: 0.1
origin: [0, 0, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196

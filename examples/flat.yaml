# A furnished flat. The robot docks at 5.2,3.0, behind the sofa.
image: flat.pgm
mode: trinary
resolution: 0.05
origin: [-0.8, -0.8, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196

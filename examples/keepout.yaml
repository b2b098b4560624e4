# A keep-out mask for flat.yaml: the fringed rug and the cat's bowls.
image: keepout.pgm
mode: trinary
resolution: 0.1
origin: [0, 0, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196

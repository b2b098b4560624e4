# An oven heats at 10 s a degree and cools at 60. A sample takes 400 s to swap.
T:
  values: [20, 25, 40, 80, 150]
  rate: {up: 10, down: 60}
sample:
  values: [A, B, C]
  cost: 400

# A detector is tested at every gain, temperature and filter. Costs are seconds for one move.
gain: [1, 2, 5, 10, 20]
heat:
  values: 20:60:20
  cost: 600
filter:
  values: [clear, red, green, blue]
  cost: 20

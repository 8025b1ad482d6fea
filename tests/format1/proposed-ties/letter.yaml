format: 1
statements:
  S1: {text: "The ford should stay open."}
  S2: {text: "There are floods at the ford."}

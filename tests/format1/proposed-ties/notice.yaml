format: 1
statements:
  S1: {text: "The ford should close."}
  S2: {text: "The ford floods."}

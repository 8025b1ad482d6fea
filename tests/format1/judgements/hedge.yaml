format: 1
note: "Fictional, and model-labelled."

statements:
  S1: {text: "The hedge is on the farm's land."}
  S2: {text: "The hedge is on the common."}
  S3: {text: "The deed puts the boundary at the ditch."}
  S4: {text: "The map puts the boundary at the lane."}

connectors:
  T1: {conclusion: S1, premise: S3}
  T2: {conclusion: S2, premise: S4}

stances:
  A1: {type: undermines, source: S3, target: S4}
  A2: {type: undermines, source: S4, target: S3}

issues:
  I1: {text: "Whose hedge is it?", positions: [S1, S2], presumption: S2}

retired_judgements: [J2]
judgements:
  J1: {prefer: S3, over: S4, reasoning: "The deed is older than the map.", basis: "cabe6e9e5281"}

readings:
  main: {}
  R-open: {drop: [J1]}

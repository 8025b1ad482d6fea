questions:
  paid:
    for: [expert opinion, evidence]
    kind: exception
    ask: "Does the source of {premise} gain from {conclusion}?"
mute: [expert-biased]

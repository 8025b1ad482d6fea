# A draft that was written for the lessons, with two mistakes on purpose.
source: ../corpora/tutorial.txt
drafted_by: [tutorial]
main_claims: [S1]

statements:
  S1: {text: The town should plant oaks along the high street., span: The town should plant oaks along the high street, proposed: true}
  S2: {text: Large trees keep a street cool., span: large trees keep a street cool, proposed: true}
  S3: {text: Oaks are large trees., span: Oaks are large trees, proposed: true}
  S4: {text: The planting would be expensive., span: The planting would be expensive, proposed: true}
  S5: {text: A state grant covers most of the cost., span: a state grant covers most of the cost, proposed: true}

candidates:
  - {cue: because, connector: T1, kind: reason, rule: tutorial, likely: connector}
  - {cue: But, stance: A2, kind: contrast, rule: tutorial, likely: stance}

connectors:
  T1: {conclusion: S1, premise: S2, lever_statement: S3, proposed: true, certainty: 0.9, why: “because” gives the cooling as the reason.}
  T2: {conclusion: S2, premise: S3, proposed: true, certainty: 0.3, why: Both speak of large trees.}

stances:
  A1: {type: rebuts, source: S4, target: S1, proposed: true, certainty: 0.8, why: A cost speaks against the plan.}
  A2: {type: rebuts, source: S5, target: S4, proposed: true, certainty: 0.6, why: “But” answers the sentence before it.}

readings:
  main: {}
  R-doubt: {drop: [A2], proposed: true, why: A grant for only most of the cost may answer nothing.}

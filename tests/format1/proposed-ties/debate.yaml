format: 1
documents:
  notice: {file: notice.yaml}
  letter: {file: letter.yaml}
drafted_by: ["llm: MODEL"]
statements:
  C1: {text: "The ford floods.", instances: ["notice:S2", "letter:S2"], proposed: true, certainty: 0.9, why: "Both report floods."}
issues:
  I1: {text: "Should the ford close?", positions: ["notice:S1", "letter:S1"], proposed: true, certainty: 0.8, why: "They answer it in opposite ways."}

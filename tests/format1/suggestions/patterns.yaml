mute: [so-subject, structure]

rules:
  in-light-of:
    kind: reason
    premise_side: after
    likely: lever
    keep: true
    after_statement: true
    language: en
    phrases: ["in (|the) light of"]
    preceded_by: [<start>, <pause>]
    not_followed_by: [day, <number>, <end>]
  held-that:
    kind: attribution
    pattern: [{LOWER: {IN: [held, holds]}}, {LOWER: that}]
    followed_by: [<clause>, <pronoun>, <determiner>]
    not_preceded_by: [<auxiliary>, <preposition>, <participle>]
    earlier: [court]
    not_earlier: [<question>]

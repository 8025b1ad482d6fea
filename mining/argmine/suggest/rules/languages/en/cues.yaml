# English cue patterns, in the form of a team's own file (schemas/patterns.schema.json).
# Where matches overlap, the longest wins, and then the rule that stands first.
# "given/phrase" is another form of the rule "given": it has that name, and is muted with it.
rules:
  # Reasons: the premise follows.
  because:
    kind: reason
    premise_side: after
    phrases: [because, "'cause", cuz, (for the reason|on the grounds|in view of the fact) that,
              (due|owing) to the fact that, inasmuch as]
    not_followed_by: [of, <end>]
  cause-spoken:
    kind: reason
    premise_side: after
    phrases: [cause, cos]
    followed_by: [<pronoun>, ",", if, then]
    not_preceded_by: [<determiner>, <auxiliary>, <adjective>, to]
  since-clause:
    kind: reason
    premise_side: after
    phrases: [since]
    followed_by: [<clause>]
    not_followed_by: [<number>, <past>, then, last]
    not_preceded_by: [ever, years, months, weeks, days, time, long]
  since-past:  # "it has rained since we came" tells the time
    kind: reason
    premise_side: after
    phrases: [since]
    followed_by: [<past>]
    not_earlier: [has, have, had, "hasn't", "haven't", ever]
  as-clause:
    kind: reason
    premise_side: after
    phrases: [as]
    preceded_by: [",", "-", ";"]
    not_preceded_by: [<opening_adverb>]
    followed_by: [<clause>]
    not_followed_by: [well, soon, long, far, much, many, if, though, <participle>, <reported>,
                      <comparison>, one who, (i|we|you|they) (do|did), it (does|did|were)]
  as-opener:
    kind: reason
    premise_side: after
    phrases: [as]
    preceded_by: [<start>, <adjective>]
    not_preceded_by: [<compared>]
    followed_by: [<own_subject>]
    not_followed_by: [<reported>]
  as-state:
    kind: reason
    premise_side: after
    phrases: [as]
    followed_by: [<state>]
    not_preceded_by: [such, just, same, <compared>]
    not_followed_by: [<reported>, (i|we|you|they) (do|did|can), it (does|did|was|were)]
  as-shown:
    kind: reason
    premise_side: after
    keep: true
    phrases: [as (shown|seen|demonstrated|evidenced|exemplified|illustrated|indicated|measured)]
  for-clause:
    kind: reason
    premise_side: after
    phrases: [for]
    preceded_by: [<pause>]
    followed_by: [<pronoun>, <own_subject>, when, where, if, not]
  for-after-break:
    kind: reason
    premise_side: after
    phrases: [for]
    preceded_by: [";"]
    followed_by: [<clause>]
    not_followed_by: [example, instance]
  for-doing:
    kind: reason
    premise_side: after
    keep: true
    phrases: [for]
    followed_by: [<gerund>]
    earlier:
      - (thank|thanks|thanked|grateful|praise|praised|commend|commended|admire|admired|credit)
      - (blame|blames|blamed|criticism|criticized|criticised|condemned|punished|fined|sorry|apologize)
  given:
    kind: reason
    premise_side: after
    phrases: [(given|seeing|considering|now) that]
    preceded_by: [<pause>, and, but, especially]
    not_followed_by: [<preposition>, <auxiliary>, away]
  given/phrase:  # "given the cost"
    kind: reason
    premise_side: after
    keep: true
    phrases: [given]
    preceded_by: [<pause>, and, but, especially]
    not_followed_by: [<preposition>, <auxiliary>, away]
  by-doing:
    kind: reason
    premise_side: after
    keep: true
    phrases: [by]
    preceded_by: [<start>]
    followed_by: [<gerund>]
  after-all:
    kind: reason
    premise_side: after
    phrases: [after all, the reason is that]
    preceded_by: [<pause>]
    followed_by: [",", <pronoun>]

  # Reasons: the conclusion follows.
  therefore/how:  # in "the powers thus granted" it also says how
    kind: reason
    premise_side: before
    keep: true
    phrases: [thus, thereby]
    followed_by: [<participle>]
    not_preceded_by: [<auxiliary>]
  therefore:
    kind: reason
    premise_side: before
    phrases: [therefore, thus, hence, consequently, thereby, ergo, as a (result|consequence),
              for (this|that) reason, for these reasons, "it follows (|,) that",
              "hence it is (|,) that"]
    not_followed_by: [far, of]
  accordingly:
    kind: reason
    premise_side: before
    phrases: [accordingly]
    preceded_by: [<pause>, and]
  so-clause:
    kind: reason
    premise_side: before
    phrases: [so]
    preceded_by: [<pause>, and]
    not_preceded_by: [<opening_filler>]
    after_statement: true
    followed_by: [<verb_to_come>]
    not_followed_by:
      [far, much, many, long, "on", forth, to, too, as, is, are, do, does, did, <filler>, <adjective>, often,
       that (i|we|you|he|she|it|they|the|a)]
  so-subject:
    kind: reason
    premise_side: before
    phrases: [so]
    followed_by: [<pronoun>, <command>, <own_subject>]
    not_followed_by: [that, much, many, (i|we|you|he|she|it|they) (can|could|may|might)]
    not_preceded_by: [do, did, doing, or, even, if, <pause>, <filler>]
  then-inference:
    kind: reason
    premise_side: before
    phrases: [then]
    preceded_by: [",", so]
    followed_by: [",", <end>]
  that-is-why:
    kind: reason
    premise_side: before
    phrases: [(that is|that's|this is|which is) why]
  shows-that:
    kind: reason
    premise_side: before
    phrases:
      - (this|which) (|also|equally|further) (shows|proves|implies|means|demonstrates) (|,) that
      - it (|also|equally|further) proves (|,) that
  shows-that/weakly:  # it says less than "shows", so it stays
    kind: reason
    premise_side: before
    keep: true
    phrases: [(this|which) (suggests|indicates) that]
  we-conclude:
    kind: reason
    premise_side: before
    phrases:
      - (i|we|one) (|must|can|may|should) (conclude|infer) that
      - (must|should|can|may|shall) (we|one|i) not (conclude|infer)
    not_followed_by: [from]

  # Contrasts.
  but/correction:  # "does not cost money, but saves it" makes one claim
    kind: contrast
    likely: content
    phrases: [but]
    earlier: [not, never, cannot, "isn't", "aren't", "wasn't", "don't", "doesn't"]
    not_preceded_by: [nothing, anything, all, everything, everyone, cannot, help, than, be]
    followed_by: [<verb_to_come>]
    not_followed_by: [also, <clause>]
    not_earlier: [not (only|just|merely|simply)]
  but-phrase/correction:  # "not the price, but the air"
    kind: contrast
    likely: content
    phrases: [but]
    earlier: [not, never, cannot, "isn't", "aren't", "wasn't", "don't", "doesn't"]
    preceded_by: [","]
    not_followed_by: [also, <clause>]
    not_earlier: [not (only|just|merely|simply)]
  but:
    kind: contrast
    phrases: [but]
    not_preceded_by: [nothing, anything, all, everything, everyone, cannot, help, than, be]
    followed_by: [<verb_to_come>, <filler>]
    not_followed_by: [also]
    not_earlier: [not (only|just|merely|simply)]
  but-phrase:  # "cheap, but slow"
    kind: contrast
    phrases: [but]
    preceded_by: [",", "(", "-"]
    not_followed_by: [also]
    not_earlier: [not (only|just|merely|simply)]
  however/degree:
    kind: contrast
    likely: content
    keep: true
    phrases: [however]
    followed_by: [<degree>]
    not_followed_by: [much, many, long]
  however/compared:  # "in contrast to buses"
    kind: contrast
    likely: content
    keep: true
    phrases: [(in|by) contrast (to|with)]
  however:
    kind: contrast
    phrases: [however, nevertheless, nonetheless, conversely, even so, on the other hand,
              (in|by) contrast, on the contrary, then again, having said that]
    not_followed_by: [much, many, long]
  although:
    kind: contrast
    phrases: [although, though, even though, whereas, albeit]
    not_preceded_by: [as]
  although/supposing:
    kind: contrast
    keep: true
    phrases: [even (if|when|as)]
    not_preceded_by: [as]
  despite:
    keep: true
    kind: contrast
    phrases: [despite, in spite of, notwithstanding, regardless of, no matter]
  while-contrast:
    kind: contrast
    phrases: [while, whilst]
    preceded_by: [<pause>, and, but, that]
    not_followed_by: [<gerund>]
  as-if:
    kind: contrast
    likely: content
    keep: true
    phrases: [as (if|though)]
  yet-still/degree:  # "yet more money"
    kind: contrast
    keep: true
    phrases: [yet, still]
    preceded_by: [<pause>, and]
    followed_by: [more, less]
  yet-still/adjective:  # "Still water runs deep" looks just like "Still prices rose"
    kind: contrast
    keep: true
    phrases: [still]
    preceded_by: [<pause>, and]
    followed_by: [<bare_noun>]
    not_followed_by: [<gerund>, <participle>]
  yet-still:
    kind: contrast
    phrases: [yet, still]
    preceded_by: [<pause>, and]
    not_followed_by: [another, again, to, now, <end>, <gerund>, <participle>]

  # Conditions assert neither half, so they are mostly part of one claim.
  if:
    kind: condition
    phrases: [if, only if, unless, (provided|providing|assuming) that, (as|so) long as,
              on condition that]
    not_preceded_by: [as, ask, asked, wonder, wondered, wondering, see, know, check, sure]
  otherwise:
    kind: condition
    premise_side: after
    likely: connector
    phrases: [otherwise, or else]
    preceded_by: [<pause>]

  # A cause given as a noun phrase fails the substitution test: it is no complete statement.
  because-of:
    kind: cause
    phrases: [because of, (due|owing) to, as a result of, on account of]
    not_followed_by: [<command>]

  # Constructions that word lists miss.
  being:
    kind: participle
    premise_side: after
    phrases: [being, having]
    preceded_by: [<pause>]
    not_followed_by: [to, <predicate>]  # in "Being poor is hard" it is the subject
  participle-by:
    kind: participle
    premise_side: after
    pattern: [{ORTH: ","}, {LOWER: {REGEX: "^[a-z]{3,}ed$|^(driven|shown|proven|chosen)$"}}, {LOWER: by}]
    followed_by: [<agent>]
  namely:
    kind: rephrasing
    phrases: [namely, in other words, that is to say, i.e., viz., (put|to put it) (differently|another way)]
  that-is:
    kind: rephrasing
    phrases: [that is]
    preceded_by: [<pause>]
    followed_by: [","]
  for-example:
    kind: example
    premise_side: after
    phrases: [for (example|instance)]
  who-would-deny:
    kind: question
    phrases:
      - who (can|could|would|will) (deny|doubt|dispute)
      - who (does|would|could) not (see|know|agree)
      - (is it not|isn't it) (|also) (clear|obvious|true|evident|plain|time)
      - how (can|could) (anyone|anybody|one|we) (deny|doubt)
    followed_by: [that, ", that", <pronoun>, <own_subject>, <bare_subject>]
  how-can:
    kind: question
    keep: true
    phrases:
      - (how can|how could|why should|why would) (anyone|anybody|one|we|you|they)
      - what is the (point|good|use) of
      - who (can|could|would) (deny|doubt|dispute|believe|suppose|imagine)
      - who (is|can be|could be|would be) so
    followed_by: [<question>, <comparison>]
  negative-question:
    keep: true
    kind: question
    phrases:
      - (must|should|would|can|do|does|is|are) (we|you|it|one|they|this) not
      - (shouldn't|wouldn't|mustn't|doesn't|isn't|aren't|don't) (we|it|this|that|they)
    preceded_by: [<pause>]
    followed_by: [<question>]
  attitude-opener/degree:  # "obviously false claims"
    kind: attitude
    keep: true
    phrases: [clearly, obviously, evidently, undoubtedly, unmistakably, admittedly]
    preceded_by: [<start>]
    followed_by: [<modified_noun>]
  own-attitude:
    kind: attitude
    phrases:
      - (i am|i'm|we are|we're) (|quite) (sure|certain|convinced|confident) (|that|, that)
      - (i|we) (|firmly|strongly) (believe|argue|maintain|contend|submit|hold|claim|think) that
      - (it is|it's|it seems) (clear|obvious|evident|certain|plain|undeniable|indisputable) (|,) that
      - there (is|can be) no (doubt|question|room to doubt) (|,) that
      - in (my|our) (opinion|view)
      - (undoubtedly|unmistakably|admittedly|without a doubt)
    not_followed_by: [of, about, by, <end>]
  attitude-opener:
    kind: attitude
    phrases: [clearly, obviously, surely, certainly, evidently, of course, no doubt, i (think|believe)]
    preceded_by: [<start>]
    not_followed_by: [<end>, <participle>, therefore, so, not, about, of]
  objection:  # the statement is the opponent's claim
    kind: attribution
    likely: stance
    keep: false
    phrases:
      - (|if) it (is|be|has been|may be|might be|will be|could be) (objected|urged) (|,) that
      - (it may be|it might be|it will be|it could be|if it be|if it is) (said|argued|contended) (|,) that
      - it (is|can be|will be) (of no weight|of no use|no answer|no objection|no use) to say (|,) that
      - (one|you|someone) (may|might|could) (object|argue) that
  reply:
    kind: contrast
    phrases: ["it (may|can|might) be (answered|replied) (|,) that", "(i|we) (answer|reply) (|,) that"]
  attribution:
    kind: attribution
    phrases:
      - according to
      - (some|many|others|people|critics|opponents|proponents|experts) (|may|might|would|have)
        (say|said|argue|argued|claim|claimed|object|believe) that
      - it is (|often) (said|argued|claimed) that
      - (studies|research) (show|shows|suggest|suggests) that
  ordering:
    kind: structure
    phrases: [firstly, secondly, thirdly, lastly, furthermore, moreover, in conclusion, to sum up,
              for one thing, on the one hand]
  ordering-opener:
    kind: structure
    phrases: [first, first of all, second, third, finally, besides, in addition, additionally,
              in short, in summary]
    preceded_by: [<start>, and]
    followed_by: [","]

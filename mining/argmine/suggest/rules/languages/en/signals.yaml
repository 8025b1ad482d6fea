# How a statement's words show its part in the argument: at its start, and anywhere in it.
# Learned models name their weights by these keys, so a key must never be renamed.
opening_signals:
  premise:
    [because, since, given that, being, (especially|mainly|partly|simply|specifically) because,
     as (i|we|you|he|she|it|they|there|the|this|these|some|many|most)]
  # Unlike "since", these never come before what they support. A ";" stands for any break within
  # a sentence.
  reason: ["; for", "for ,", for (i|we|he|she|it|they|there|if|when), (this|that) is because]
  concession:
    [although, though, even though, even if, while, whilst, whereas, despite, in spite of]
  objection:
    [but, yet, still, however, "though ,", on the other hand, unfortunately, having said that,
     that (|being) said, even so, then again, all the same, conversely,
     (despite|in spite of) (this|that|these|all this)]
  # "not X but rather Y" and "not only X but also Y" set nothing against X.
  correction: [but (also|rather|instead|merely|simply)]
  addition:
    [and, or, nor, as well as, besides, plus, furthermore, moreover, additionally, in addition,
     another, second, secondly, third, thirdly, finally, lastly, last but not least, next,
     not only, on top of, what is more, "what's more", apart from, similarly, likewise,
     (a|the) (second|third|further|final) (reason|point|argument)]
  enumeration:
    [first, firstly, to (begin|start) with, for one thing, on (|the) one hand,
     (one|the first|the main) (reason|point|argument)]
  elaboration:
    [this, that, these, such, which, in fact, indeed, otherwise, without (this|that|it), namely,
     after all, in particular, particularly, specifically, in other words, i mean, the reason]
  result: [so, as a (result|consequence), which is why, accordingly]
  conclusion: [overall]
  opponent: [of course, granted, sure, to be sure, "true ,", no doubt]
  thanks:
    - (|i|we) thank you
    - (i|we) (would like|want|wish) to thank
    - thanks (for|again|in advance|so much|very much|a lot)
    - (many|with) thanks
    - (i|we) (appreciate your|look forward to your|look forward to hearing)
signals:
  conclusion:
    [therefore, thus, hence, consequently, ", then ,", (that is|that's|this is) why,
     for (this|that|these) (reason|reasons), it follows,
     (this|which|it) (shows|proves|implies|suggests|means) that]
  summary:
    [in (conclusion|summary|sum|short|a nutshell), to (conclude|summarize|summarise|sum up),
     all in all, all things considered, (on|upon) the whole, on balance, (i|we) conclude]
  result: ["as a (result|consequence) (,|.)", ", accordingly ,"]
  elaboration: [", after all (,|.)"]
  addition: [also]
  example: [for example, for instance, as an example, to illustrate, a case in point]
  contrast:
    ["however ,", ", however .", "though .", ", though ,", nevertheless, nonetheless,
     (in|by) contrast, ", on the other hand ,"]
  opponent:
    - (admittedly|critics|opponents|proponents|skeptics|sceptics)
    - (some|many|others|some people|many people|other people) (|may|might|could|would|will|have)
      (say|argue|claim|think|believe|feel|worry|object|assume|contend|maintain|insist|argued|claimed)
    - (one|you|people|someone) (may|might|could|would|will) (say|argue|claim|think|object|assume)
    - (some|many|others) (may|might|could)
    - it (is|was|has been|may be|might be|could be|can be|will be|be) (|often|sometimes)
      (argued|urged|objected|claimed|contended|alleged|pretended)
    - it (may be|might be|could be|will be|be|is often|is sometimes) (said|thought|supposed)
    - (counter argument|counter-argument|counterargument|it is true that|it's true that)
    - (one|a|an|the|another) (|possible|common|obvious) (objection|drawback|downside)
    - (no weight|no use|no answer|not enough|idle) to (say|argue|object)
  reply:
    - it (may|might|can|must) be (answered|replied)
    - (i|we) (answer|reply|disagree)
    - (this|that|the) (objection|argument|view|claim) (fails|ignores|overlooks|forgets|misses)
  negation: [not, never, nothing, "no", neither, cannot, "isn't", "aren't", "wasn't", "don't", "doesn't"]
  not_only: [not (only|just|merely|simply)]
  opinion:
    - i (|firmly|strongly|personally|completely|totally|would|do not|don't)
      (think|believe|feel|say|argue|find|agree|disagree|maintain|contend|prefer)
    - (in|from) my (opinion|view|point of view|perspective)
    - (as far as i am concerned|i am convinced|it seems to me|we argue)
    - "yes"
    - "no ,"
  demand: [should, "shouldn't", ought, had better, we (need|must|have to), (i|we) urge]
  verdict:
    - (right|wrong|good|bad|better|worse|best|worth|beneficial|harmful|essential|sensible|okay)
    - (|un)(fair|justified|necessary|acceptable|wise|reasonable|ethical)
    - (irresponsible|immoral|inappropriate|outweigh|outweighs|outweighed|must)
    - (need|needs) to

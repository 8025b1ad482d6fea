# The critical questions, in our own words. The format is that of schemas/questions.schema.json.
# They follow the schemes of Walton, Reed and Macagno (2008) where a lever has one, and GRADE's
# five reasons to rate evidence down. Their assignment to levers and kinds is model-labelled.
# "Yes" favours the argument in a premise or an assumption, and tells against it in the other kinds.
questions:
  # Every connector
  premise: {kind: premise, ask: "Is {premise} true?"}
  lever: {kind: assumption, ask: "Does the lever hold: {lever}?"}
  exception: {kind: exception, ask: "Is this case an exception, in which {conclusion} does not follow from {premise}?"}

  # α: a fact from a fact
  sign-reliable: {for: [sign], kind: assumption, ask: "Is the sign in {premise} usually found only where something like {conclusion} is true?"}
  sign-other-source: {for: [sign], kind: exception, ask: "Could something else have produced the sign in {premise}?"}
  sign-contrary: {for: [sign], kind: counter, ask: "Do other signs point away from {conclusion}?"}
  cause-regular: {for: [cause], kind: assumption, ask: "Do causes like the one in {premise} regularly have effects like {conclusion}?"}
  cause-blocked: {for: [cause], kind: exception, ask: "Does anything here keep the cause in {premise} from having its usual effect?"}
  effect-follows: {for: [effect], kind: assumption, ask: "Would one expect to see {premise} if {conclusion} were true?"}
  effect-other-cause: {for: [effect], kind: exception, ask: "Does another cause explain {premise} at least as well as {conclusion} does?"}
  effect-missing: {for: [effect], kind: counter, ask: "Are other effects missing that {conclusion} would have had?"}
  correlation-cases: {for: [correlation], kind: assumption, ask: "Were enough cases seen to rule out chance as the link between {premise} and {conclusion}?"}
  correlation-third-factor: {for: [correlation], kind: exception, ask: "Does a third factor account for {premise}, even if {conclusion} is false?"}
  correlation-reversed: {for: [correlation], kind: exception, ask: "Could cause and effect in {premise} be the other way round from what {conclusion} needs?"}
  motive-strong: {for: [motive], kind: assumption, ask: "Did the person know of the motive in {premise}, and care enough to act on it?"}
  motive-no-chance: {for: [motive], kind: counter, ask: "Did the person lack the means or the chance to do what {conclusion} says?"}
  motive-shared: {for: [motive], kind: exception, ask: "Did others have as strong a motive as the one in {premise}?"}
  incompatibility-real: {for: [incompatibility], kind: assumption, ask: "Is it impossible for {premise} to be true while {conclusion} is false?"}
  incompatibility-respect: {for: [incompatibility], kind: exception, ask: "Do {premise} and {conclusion} speak of different times, places or respects?"}

  # α: a value judgement
  criterion-accepted: {for: [criterion], kind: assumption, ask: "Is the test in {premise} one that people in this field use for judgements like {conclusion}?"}
  criterion-others: {for: [criterion], kind: counter, ask: "Do other criteria, which matter as much, tell against {conclusion}?"}
  definition-accepted: {for: [definition], kind: assumption, ask: "Would an opponent accept the definition that leads from {premise} to {conclusion}?"}
  definition-partial: {for: [definition], kind: exception, ask: "Does the definition have further conditions, which {premise} does not meet?"}
  subsumption-covers: {for: [subsumption], kind: assumption, ask: "Does the rule or category behind {conclusion} cover cases like {premise}?"}
  subsumption-borderline: {for: [subsumption], kind: exception, ask: "Is {premise} a borderline case, or one that the rule exempts?"}
  subsumption-rival-rule: {for: [subsumption], kind: counter, ask: "Does the case also fall under a rule that takes priority, and that denies {conclusion}?"}
  norm-applies: {for: [norm], kind: assumption, ask: "Is the standard in {premise} the right one by which to judge {conclusion}?"}
  norm-not-enough: {for: [norm], kind: exception, ask: "Can a thing meet the standard in {premise}, and still not deserve the judgement in {conclusion}?"}
  instantiation-form: {for: [instantiation], kind: assumption, ask: "Is the quality in {premise} one form of the quality in {conclusion}?"}
  instantiation-overall: {for: [instantiation], kind: counter, ask: "Do the thing's other qualities tell against {conclusion} on the whole?"}
  disqualifier-grave: {for: [disqualifier], kind: assumption, ask: "Is the flaw in {premise} grave enough to settle {conclusion} by itself?"}
  disqualifier-excused: {for: [disqualifier], kind: exception, ask: "Has the flaw in {premise} been excused or mended, or do all the alternatives share it?"}

  # α: from a rule
  rule-in-force: {for: [rule], kind: assumption, ask: "Is the rule that leads to {conclusion} valid and in force, at this time and place?"}
  rule-conditions: {for: [rule], kind: assumption, ask: "Does the case in {premise} meet every condition of the rule, in the sense meant there?"}
  rule-exemption: {for: [rule], kind: exception, ask: "Does an exemption or an excuse cover the case in {premise}?"}
  rule-purpose: {for: [rule], kind: exception, ask: "Would it defeat the rule's purpose to apply it as {conclusion} does?"}
  rule-overridden: {for: [rule], kind: counter, ask: "Does a higher, later or more specific rule deny {conclusion}?"}

  # α: a policy
  pragmatic-outcome: {for: [pragmatic], kind: assumption, ask: "Does the outcome in {premise} matter to those who are to act on {conclusion}?"}
  pragmatic-alternative: {for: [pragmatic], kind: exception, ask: "Is there a cheaper or safer way than {conclusion} to get the same outcome?"}
  pragmatic-side-effects: {for: [pragmatic], kind: counter, ask: "Would acting on {conclusion} do more harm than good in other ways?"}
  waste-recoverable: {for: [waste], kind: assumption, ask: "Can the investment in {premise} still pay off if one acts on {conclusion}?"}
  waste-further-cost: {for: [waste], kind: counter, ask: "Would acting on {conclusion} cost more from now on than it can still bring in?"}
  possibility-decides: {for: [possibility], kind: assumption, ask: "Is what can be done, as told in {premise}, the only point still in dispute about {conclusion}?"}
  possibility-changes: {for: [possibility], kind: exception, ask: "Will the conditions behind {premise} have changed by the time for action?"}
  principle-shared: {for: [principle], kind: assumption, ask: "Do those who are to act on {conclusion} accept the principle in {premise}?"}
  principle-other-way: {for: [principle], kind: exception, ask: "Can the principle in {premise} be honoured without acting on {conclusion}?"}
  principle-conflict: {for: [principle], kind: counter, ask: "Would acting on {conclusion} break a weightier principle?"}
  evaluation-enough: {for: [evaluation], kind: assumption, ask: "Is the good or the harm in {premise} great enough to call for {conclusion}?"}
  evaluation-alternative: {for: [evaluation], kind: counter, ask: "Does another course do better than {conclusion} by the same measure?"}
  deontic-entails: {for: [deontic], kind: assumption, ask: "Does one fail in the duty in {premise} unless one also acts on {conclusion}?"}
  deontic-released: {for: [deontic], kind: exception, ask: "Has the duty in {premise} lapsed or been waived in this case?"}
  deontic-conflict: {for: [deontic], kind: counter, ask: "Does a higher duty forbid acting on {conclusion}?"}
  teleologic-serves: {for: [teleologic], kind: assumption, ask: "Would acting on {conclusion} bring the goal in {premise} any closer?"}
  teleologic-other-means: {for: [teleologic], kind: exception, ask: "Is there a better means than {conclusion} to the goal in {premise}?"}
  teleologic-other-goals: {for: [teleologic], kind: counter, ask: "Would acting on {conclusion} defeat other goals that matter more?"}

  # β: like cases
  analogy-structure: {for: [analogy], kind: assumption, ask: "Does what makes {premise} true have a counterpart in the field of {conclusion}?"}
  similarity-relevant: {for: [similarity], kind: assumption, ask: "Is the case in {conclusion} like the one in {premise} in the features that make the latter true?"}
  relevant-difference: {for: [analogy, similarity, comparison], kind: exception, ask: "Do the cases in {premise} and {conclusion} differ in a way that matters here?"}
  contrary-case: {for: [analogy, similarity], kind: counter, ask: "Does a third case, just as close, suggest the opposite of {conclusion}?"}
  comparison-measure: {for: [comparison], kind: assumption, ask: "Are the things in {premise} and {conclusion} measured in the same way, from the same baseline?"}
  equality-standing: {for: [equality], kind: assumption, ask: "Do those in {conclusion} have the same standing in this matter as those in {premise}?"}
  equality-ground: {for: [equality], kind: exception, ask: "Is there a fair ground for treating those in {conclusion} differently?"}
  metaphoric-literal: {for: [metaphoric], kind: assumption, ask: "Can the likeness between {premise} and {conclusion} be stated without the figure of speech?"}
  metaphoric-stretched: {for: [metaphoric], kind: exception, ask: "Does {conclusion} rest on a part of the image in {premise} that has no real counterpart?"}
  composition-carries: {for: [composition], kind: assumption, ask: "Is the property in {premise} one that a whole has whenever its parts have it?"}
  composition-arrangement: {for: [composition], kind: exception, ask: "Do other parts, or the way they are put together, cancel what {premise} says of these?"}
  division-carries: {for: [division], kind: assumption, ask: "Is the property in {premise} one that each part has, and not only the whole or its average?"}
  division-odd-part: {for: [division], kind: exception, ask: "Is the part in {conclusion} unlike the rest of the whole?"}
  maiore-lesser: {for: [a maiore], kind: assumption, ask: "Is the case in {conclusion} the lesser one, on the very scale that makes {premise} true?"}
  minore-greater: {for: [a minore], kind: assumption, ask: "Is the case in {conclusion} the greater one, on the very scale that makes {premise} true?"}
  scale-threshold: {for: [a maiore, a minore], kind: exception, ask: "Does a different rule take over somewhere on the scale between {premise} and {conclusion}?"}
  reciprocity-owed: {for: [reciprocity], kind: assumption, ask: "Are the two parties so related that {premise} puts one of them in the other's debt?"}
  reciprocity-unequal: {for: [reciprocity], kind: exception, ask: "Does {conclusion} ask for more than was given in {premise}, or for what has been repaid?"}

  # β: from a precedent
  precedent-held: {for: [precedent], kind: premise, ask: "Did the earlier case decide what {premise} says, and not merely remark on it?"}
  precedent-binding: {for: [precedent], kind: assumption, ask: "Does the decision in {premise} bind, or carry weight with, whoever decides {conclusion}?"}
  precedent-distinguished: {for: [precedent], kind: exception, ask: "Does the case in {conclusion} differ in a fact on which the earlier decision turned?"}
  precedent-overruled: {for: [precedent], kind: exception, ask: "Has the decision in {premise} been overruled, narrowed or overtaken since?"}
  precedent-contrary: {for: [precedent], kind: counter, ask: "Does a closer or a higher precedent go against {conclusion}?"}

  # β: from the narrower to the wider, and back
  example-typical: {for: [example], kind: assumption, ask: "Is the case in {premise} typical of all that {conclusion} speaks of?"}
  example-picked: {for: [example], kind: exception, ask: "Was the case in {premise} picked because it fits?"}
  counterexample: {for: [example, species], kind: counter, ask: "Are there known cases that go against {conclusion}?"}
  species-shared: {for: [species], kind: assumption, ask: "Is {premise} true because of something that the whole kind in {conclusion} shares?"}
  totality-member: {for: [totality], kind: assumption, ask: "Is the subject of {conclusion} one of those that {premise} speaks of?"}
  totality-most: {for: [totality], kind: exception, ask: "Does {premise} hold only of most of them, or only of all taken together?"}
  genus-member: {for: [genus], kind: assumption, ask: "Does the subject of {conclusion} belong to the kind in {premise}, in the sense meant there?"}
  genus-atypical: {for: [genus], kind: exception, ask: "Does the subject of {conclusion} belong to a subgroup for which {premise} fails?"}

  # γ
  synonyms-same: {for: [synonyms], kind: assumption, ask: "Do the terms of {premise} and {conclusion} mean the same in this context?"}
  synonyms-circular: {for: [synonyms], kind: exception, ask: "Would whoever doubts {conclusion} doubt {premise} just as much, since it only restates it?"}
  opposites-both: {for: [opposites], kind: assumption, ask: "Are both the subjects and the predicates of {premise} and {conclusion} true opposites?"}
  opposites-alike: {for: [opposites], kind: exception, ask: "Could what {premise} says be true of both opposites, as of too much and too little?"}
  derivatives-meaning: {for: [derivatives], kind: assumption, ask: "Do the related words in {premise} and {conclusion} share their meaning, and not only their root?"}
  derivatives-once: {for: [derivatives], kind: exception, ask: "Does the step from {premise} to {conclusion} turn a single act into a lasting trait, or the reverse?"}
  integratives-both: {for: [integratives], kind: assumption, ask: "Do the subjects of {premise} and {conclusion} include one another just as their predicates do?"}
  integratives-rest: {for: [integratives], kind: exception, ask: "Does the wider term take in something else that breaks the step from {premise} to {conclusion}?"}
  converses-relation: {for: [converses], kind: assumption, ask: "Do {premise} and {conclusion} describe one relation from its two ends, as buying and selling do?"}
  converses-roles: {for: [converses], kind: exception, ask: "Do the two parties differ in knowledge, power or duty, so that {premise} holds of one end alone?"}
  missing-step: {for: [non sequitur], kind: assumption, ask: "Is there a middle step, which the author would accept, that leads from {premise} to {conclusion}?"}
  other-point: {for: [non sequitur], kind: exception, ask: "Does {premise} support some other claim that only resembles {conclusion}?"}

  # δ: who says so
  source-said: {for: [expert opinion, moral authority, testimony], kind: premise, ask: "Did the source say what {premise} reports, and mean it in that sense?"}
  ethotic-standing: {for: [ethotic], kind: assumption, ask: "Does the speaker's standing, as told in {premise}, bear on a matter like {conclusion}?"}
  ethotic-interest: {for: [ethotic], kind: exception, ask: "Does the speaker gain by being believed about {conclusion}, or have a record of misleading?"}
  hominem-relevant: {for: [ad hominem], kind: assumption, ask: "Does the trait in {premise} make the person less reliable on the matter of {conclusion}?"}
  hominem-own-reasons: {for: [ad hominem], kind: exception, ask: "Has the person given reasons that can be checked, whether or not {premise} is true?"}
  baculum-credible: {for: [ad baculum], kind: premise, ask: "Can and will the harm in {premise} be inflicted?"}
  baculum-resist: {for: [ad baculum], kind: counter, ask: "Would giving way on {conclusion} cost more than the harm that is threatened?"}
  carotam-credible: {for: [ad carotam], kind: premise, ask: "Can and will the reward in {premise} be given?"}
  carotam-improper: {for: [ad carotam], kind: exception, ask: "Would it be wrong to let the reward in {premise} decide this matter?"}
  matter-of-choice: {for: [ad baculum, ad carotam], kind: assumption, ask: "Is {conclusion} a matter of what to do, and not of fact, which no threat or reward can change?"}
  concession-same: {for: [concession], kind: assumption, ask: "Does what was granted in {premise} go as far as {conclusion}?"}
  concession-withdrawn: {for: [concession], kind: exception, ask: "Was the concession in {premise} withdrawn, or made only for the sake of argument?"}
  consequentiam-follows: {for: [ad consequentiam], kind: premise, ask: "Does the unwelcome result in {premise} follow, at every step on the way?"}
  consequentiam-truth: {for: [ad consequentiam], kind: assumption, ask: "Is the result in {premise} false, absurd or avoidable, and not merely unpleasant to believe?"}
  consequentiam-worse: {for: [ad consequentiam], kind: counter, ask: "Does {conclusion} itself lead to a result that is as hard to accept?"}
  expert-field: {for: [expert opinion], kind: assumption, ask: "Is the source in {premise} an expert in the field that {conclusion} belongs to?"}
  expert-evidence: {for: [expert opinion], kind: assumption, ask: "Does the opinion in {premise} rest on evidence that the expert has examined?"}
  expert-biased: {for: [expert opinion], kind: exception, ask: "Is the expert in {premise} biased, or known to be unreliable?"}
  expert-disagreement: {for: [expert opinion], kind: counter, ask: "Do other experts deny {conclusion}?"}
  moral-standing: {for: [moral authority], kind: assumption, ask: "Has the source in {premise} earned moral standing on matters like {conclusion}?"}
  moral-compromised: {for: [moral authority], kind: exception, ask: "Does the source in {premise} have a stake in the matter, or act against their own words?"}
  moral-disagreement: {for: [moral authority], kind: counter, ask: "Do others of equal moral standing deny {conclusion}?"}
  witness-position: {for: [testimony], kind: assumption, ask: "Was the witness in {premise} in a position to observe and remember whether {conclusion} is true?"}
  witness-unreliable: {for: [testimony], kind: exception, ask: "Does the witness in {premise} have a reason to lie, or has their story changed?"}
  witness-contradicted: {for: [testimony], kind: counter, ask: "Do other witnesses, or the known facts, contradict {conclusion}?"}
  populum-able: {for: [ad populum], kind: assumption, ask: "Are the people in {premise} able to judge whether {conclusion} is true?"}
  populum-copied: {for: [ad populum], kind: exception, ask: "Did the people in {premise} take their view from one another, or from a single source?"}
  populum-informed: {for: [ad populum], kind: counter, ask: "Do those who know the matter best deny {conclusion}?"}
  ignorantiam-search: {for: [ad ignorantiam], kind: assumption, ask: "Was the search behind {premise} thorough enough to find something, if {conclusion} were false?"}
  ignorantiam-burden: {for: [ad ignorantiam], kind: exception, ask: "Does the burden of proof lie on whoever claims {conclusion}?"}

  # A lever that the table does not list
  novel-rule: {for: [novel], kind: assumption, ask: "Can the step from {premise} to {conclusion} be stated as a rule that holds in other cases too?"}
  novel-parallel: {for: [novel], kind: exception, ask: "Would the reasoning that leads to {conclusion} also prove something plainly false?"}

  # A premise with evidence
  risk-of-bias: {for: [evidence], kind: exception, ask: "Could the way the study was designed or run have skewed {premise}, as by unlike groups or drop-outs?"}
  inconsistency: {for: [evidence], kind: counter, ask: "Do comparable studies find against {conclusion}, with no explanation for the difference?"}
  indirectness: {for: [evidence], kind: assumption, ask: "Did the study behind {premise} look at the same subjects, treatment and outcome as {conclusion} speaks of?"}
  imprecision: {for: [evidence], kind: exception, ask: "Is the margin of error in {premise} so wide that {conclusion} could well be false?"}
  publication-bias: {for: [evidence], kind: exception, ask: "Are studies likely to have gone unpublished because they did not find {premise}?"}

# The codes of the Periodic Table of Arguments (J. H. M. Wagemans), with our own descriptions.
# The codes come from secondary sources, and were not checked against the table's own publication.
# The levers Ru (rule) and Pre (precedent) are argmine's own additions.
# Substances that are listed together share their levers.
# A lever is: [name, keyword, description, the lever as a sentence about the two statements,
# its everyday names].
α:
  name: alpha
  description: "a is X, because a is Y: one subject, two predicates."
  groups:
    - substances: {FF: "A fact is concluded from a fact."}
      levers:
        Sig: [sign, SIGN, "Y gives away that X is there.",
          "What {premise} describes is a sign of what {conclusion} describes.",
          "symptom, indicator, clue"]
        Cau: [cause, CAUSE, "Y brings X about.",
          "What {premise} describes is a cause of what {conclusion} describes.",
          "causal, cause to effect"]
        Ef: [effect, EFFECT, "Y is what X brings about.",
          "What {premise} describes is an effect of what {conclusion} describes.",
          "best explanation, abduction"]
        Cor: [correlation, CORRELATION, "Y and X tend to occur together.",
          "What {premise} describes tends to occur together with what {conclusion} describes.",
          "statistics, association"]
        Mot: [motive, MOTIVE, "Y gives someone a reason to do X.",
          "What {premise} describes is a motive for what {conclusion} describes.", "intent"]
        Inc: [incompatibility, EXCLUDES, "Y rules out what the conclusion denies.",
          "What {premise} describes rules out what {conclusion} denies.", "alibi, exclusion"]
        Ru: &rule [rule, FALLS UNDER A RULE, "A rule in force says that whatever is Y is X.",
          "A rule in force leads from what {premise} describes to {conclusion}.",
          "law, statute, regulation, contract"]
    - substances: {FV: "A fact is concluded from a value judgement."}
    - substances: {FP: "A fact is concluded from a policy."}
    - substances: {VF: "A value judgement is concluded from a fact."}
      levers:
        Cr: [criterion, CRITERION, "Y is a test by which things are judged to be X.",
          "What {premise} describes is a criterion for the judgement in {conclusion}.",
          "test, standard"]
        Def: [definition, DEFINITION, "Y is what being X means.",
          "What {premise} describes is, by definition, what {conclusion} says.",
          "meaning, plain text"]
        Su: [subsumption, SUBSUMPTION, "Y is one of the cases that fall under X.",
          "What {premise} describes is one of the cases that fall under the judgement in {conclusion}.",
          "classification, category"]
        Ru: *rule
    - substances: {VV: "A value judgement is concluded from a value judgement."}
      levers:
        Nor: [norm, NORM, "Y is a standard that whatever is X has to meet.",
          "The standard in {premise} is the norm for the judgement in {conclusion}.", "standard"]
        Ins: [instantiation, INSTANTIATION, "Being Y is one way of being X.",
          "The quality in {premise} is one form of the quality in {conclusion}.",
          "form of a quality"]
        Dis: [disqualifier, DISQUALIFIER, "Y is a flaw that settles the judgement X.",
          "The flaw in {premise} is enough to settle the judgement in {conclusion}.", "fatal flaw"]
    - substances: {VP: "A value judgement is concluded from a policy."}
    - substances: {PF: "A policy is concluded from a fact."}
      levers:
        Pra: [pragmatic, PRAGMATIC MOTIVATION, "The outcome Y is a reason for the action X.",
          "The outcome in {premise} is a practical reason to act on {conclusion}.",
          "consequences, costs and benefits, slippery slope"]
        W: [waste, PRIOR INVESTMENT, "What has been spent, Y, would be lost without X.",
          "The investment in {premise} is lost unless one acts on {conclusion}.", "sunk costs"]
        Pos: [possibility, FEASIBILITY, "Y shows whether X can be done at all.",
          "What can be done, as told in {premise}, decides in favour of {conclusion}.",
          "feasibility"]
        Ru: *rule
    - substances: {PV: "A policy is concluded from a value judgement."}
      levers:
        Pri: [principle, PRINCIPLED MOTIVATION, "The principle Y calls for the action X.",
          "The principle in {premise} calls for acting on {conclusion}.", "values, rights"]
        Ev: [evaluation, EVALUATIVE MOTIVATION, "Being good or bad, Y, is a reason for X.",
          "The good or the harm in {premise} is a reason to act on {conclusion}.",
          "good or bad, benefit or harm"]
    - substances: {PP: "A policy is concluded from a policy."}
      levers:
        Deo: [deontic, DEONTIC MOTIVATION, "The duty Y carries the duty X with it.",
          "The duty in {premise} carries the duty in {conclusion} with it.", "duty, obligation"]
        Tel: [teleologic, TELEOLOGIC MOTIVATION, "X serves the goal Y.",
          "Acting on {conclusion} serves the goal in {premise}.",
          "goal, purpose, means to an end, practical reasoning"]
β:
  name: beta
  description: "a is X, because b is X: two subjects, one predicate."
  groups:
    - substances:
        ss: "About one thing, from another thing."
        pp: "About some of a kind, from some others."
        uu: "About a whole kind, from another whole kind."
      levers:
        A: [analogy, ANALOGOUS, "a and b have the same structure, in different fields.",
          "The case in {conclusion} is analogous to the case in {premise}.", "parallel"]
        Sim: [similarity, SIMILAR, "a and b share the features that matter.",
          "The case in {conclusion} is like the case in {premise} in the features that matter.",
          "like cases, resemblance"]
        Cpa: [comparison, COMPARABLE, "a and b can be held to one measure.",
          "The case in {conclusion} can be held to the same measure as the case in {premise}.",
          "benchmark"]
        Eq: [equality, EQUAL, "a and b count the same, and are to be treated alike.",
          "The subject of {conclusion} counts the same as the subject of {premise}.",
          "fairness, justice, equal treatment"]
        Me: [metaphoric, METAPHORICALLY, "a is b in a figure of speech.",
          "The subject of {conclusion} is, in a figure of speech, the subject of {premise}.",
          "metaphor, image"]
        Cpo: [composition, COMPOSED OF, "a is a whole that is made of b.",
          "The subject of {conclusion} is composed of the subject of {premise}.",
          "from parts to whole"]
        Div: [division, A PART OF, "a is a piece of the whole b.",
          "The subject of {conclusion} is a part of the subject of {premise}.",
          "from whole to part"]
        Ma: [a maiore, RANKS BELOW, "It holds for the greater b, so for the lesser a.",
          "The case in {conclusion} ranks below the case in {premise}.",
          "a fortiori, from greater to lesser"]
        Mi: [a minore, RANKS ABOVE, "It holds even for the lesser b, so for the greater a.",
          "The case in {conclusion} ranks above the case in {premise}.",
          "a fortiori, from lesser to greater"]
        R: [reciprocity, OWES RECIPROCITY, "a owes in return what b has done.",
          "The subject of {conclusion} owes a like return to the subject of {premise}.",
          "golden rule, tit for tat"]
        Pre: [precedent, DECIDED ALIKE, "b was decided that way, and a is to be decided like b.",
          "The decision in {premise} governs the case in {conclusion}.",
          "case law, stare decisis, earlier decision"]
    - substances:
        ps: "About some of a kind, from one of them."
        us: "About a whole kind, from one member."
        up: "About a whole kind, from some of its members."
      levers:
        Exa: [example, AN EXAMPLE OF, "b is a case that stands for a.",
          "The subject of {premise} is a typical example of the subject of {conclusion}.",
          "generalisation, generalization, induction, sample"]
        Sp: [species, A SPECIES OF, "b is a narrower kind within a.",
          "The subject of {premise} is a narrower kind within the subject of {conclusion}.",
          "from a subgroup"]
    - substances:
        sp: "About one thing, from some of its kind."
        su: "About one thing, from its whole kind."
        pu: "About some of a kind, from the whole kind."
      levers:
        To: [totality, BELONGS TO THE TOTALITY OF, "a is one of all those that make up b.",
          "The subject of {conclusion} is among all those that {premise} speaks of.",
          "from all to one"]
        G: [genus, BELONGS TO THE GENUS OF, "a falls under the wider kind b.",
          "The subject of {conclusion} belongs to the wider kind that {premise} speaks of.",
          "syllogism, deduction, from general to particular"]
γ:
  name: gamma
  description: "a is X, because b is Y: two subjects, two predicates."
  groups:
    - substances: {i: "a is related to b just as X is to Y."}
      levers:
        Sy: [synonyms, SYNONYMOUS, "Each pair says one thing in two ways.",
          "The subject and the predicate of {conclusion} mean the same as those of {premise}.",
          "restatement, circular, begging the question"]
        Op: [opposites, OPPOSITE, "Each pair is a pair of contraries.",
          "The subject and the predicate of {conclusion} are the opposites of those of {premise}.",
          "a contrario, contraries"]
        Der: [derivatives, DERIVATIVE, "In each pair, one term is formed from the other.",
          "The subject and the predicate of {conclusion} are derived from those of {premise}.",
          "related words"]
        Int: [integratives, INTEGRATIVE, "In each pair, one term takes in the other.",
          "The subject and the predicate of {conclusion} take in, or lie within, those of {premise}.",
          "wider and narrower terms"]
        Cve: [converses, CONVERSE, "Each pair is one relation, seen from its two ends.",
          "The relation in {conclusion} is the relation in {premise}, seen from its other end.",
          "other way round"]
    - substances: {d: "The two pairs are related differently. Look for a missing step 'a is Y'."}
      levers:
        Non: [non sequitur, "", "Nothing links the premise to the conclusion.",
          "What {premise} says is a reason to accept {conclusion}.", "does not follow, red herring"]
δ:
  name: delta
  description: "q is to be accepted or rejected, because q is Z: the premise is about the claim."
  groups:
    - substances: {I: "The premise is about the speaker."}
      levers:
        Eth: [ethotic, ETHOTICALLY AUTHORITATIVE, "The speaker's own standing vouches for q.",
          "The speaker's standing, as told in {premise}, vouches for {conclusion}.",
          "ethos, trust me"]
    - substances: {II: "The premise is about the person addressed."}
      levers:
        H: [ad hominem, CHARACTERALLY AUTHORITATIVE, "Their character is held against q.",
          "The person's character, as told in {premise}, is a reason to accept {conclusion}.",
          "personal attack, character, tu quoque"]
        B: [ad baculum, NEGATIVE MOTIVATION, "They are threatened with harm over q.",
          "The threat in {premise} is a reason to accept {conclusion}.", "threat, fear"]
        Car: [ad carotam, OFFERED REWARD, "They are promised a gain for accepting q.",
          "The reward in {premise} is a reason to accept {conclusion}.", "reward, bribe"]
        Cce: [concession, COMMITS, "They have already granted q.",
          "The concession in {premise} commits the other side to {conclusion}.",
          "commitment, admission"]
        Cse: [ad consequentiam, UNDESIRABLE IMPLICATION, "They would dislike what follows from q.",
          "To avoid the unwelcome result in {premise}, one has to accept {conclusion}.",
          "reductio, absurd or unwelcome result"]
    - substances: {III: "The premise is about a third party."}
      levers:
        Exp: [expert opinion, EPISTEMICALLY AUTHORITATIVE, "Someone who knows the field says q.",
          "The source in {premise} knows enough to be believed about {conclusion}.",
          "authority, position to know"]
        Mor: [moral authority, MORALLY AUTHORITATIVE, "Someone of moral standing says q.",
          "The source in {premise} has the moral standing to be followed on {conclusion}.",
          "role model"]
        Tes: [testimony, TESTIMONIALLY AUTHORITATIVE, "Someone who was there says q.",
          "The witness in {premise} can be believed about {conclusion}.", "witness, eyewitness"]
        Pop: [ad populum, POPULARLY AUTHORITATIVE, "Many people hold q.",
          "The people in {premise} are many enough to be believed about {conclusion}.",
          "popular opinion, majority, tradition, common practice"]
        Ig: [ad ignorantiam, PRESUMPTION, "Nobody has shown otherwise.",
          "Given the lack of proof in {premise}, one may presume {conclusion}.",
          "ignorance, lack of evidence, presumption"]

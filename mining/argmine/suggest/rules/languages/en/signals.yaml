# How a statement's words show its part in the argument: at its start, and anywhere in it.
opening_signals:
  premise:
    [because, since, given that, being, especially because,
     as (i|we|you|he|she|it|they|there|the|this|these|some|many|most)]
  concession: [although, though, even though, even if, while, whilst, whereas, despite]
  objection: [but, yet, still, on the other hand, unfortunately, having said that, that said]
  addition:
    [and, or, as well as, besides, plus, furthermore, moreover, additionally, in addition, another,
     second, secondly, third, thirdly, finally, lastly, first, firstly, next, not only, on top of,
     for one thing]
  elaboration:
    [this, that, such, which, for example, for instance, in fact, indeed, otherwise,
     namely, after all, in particular, particularly]
  result: [so, as a result, which is why]
signals:
  conclusion:
    [therefore, thus, hence, consequently, in conclusion, overall, in short, all in all, in summary,
     all things considered, (that is|that's|this is) why, (i|we) conclude,
     for (this|that|these) (reason|reasons), it follows]
  addition: [also]
  contrast: [however, nevertheless, nonetheless, in contrast]
  opponent:
    - (admittedly|of course|granted|sure|critics|opponents|proponents)
    - (some|many|others|people|one) (|may|might|could|would|will)
      (say|argue|claim|think|believe|feel|worry|object|assume)
    - (some|many|others) (may|might|could)
    - (counter argument|counterargument|drawback|downside|it is true that|it (may|might|could|can) be (argued|said))
  opinion: [i (|firmly|personally|do not|don't) (think|believe|feel|say|argue|find),
            in my (opinion|view), "yes", "no ,"]
  demand: [should, "shouldn't", ought, had better, we (need|must|have to)]
  verdict:
    - (right|wrong|good|bad|better|worse|best|worth|beneficial|harmful|essential|sensible|okay)
    - (|un)(fair|justified|necessary|acceptable|wise|reasonable|ethical)
    - (irresponsible|immoral|inappropriate|outweigh|outweighs|outweighed|must)
    - (need|needs) to

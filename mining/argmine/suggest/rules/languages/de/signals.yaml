# The German words that show a statement's part in the argument. See ../en/signals.yaml.
opening_signals:
  premise: [weil, da, zumal, schließlich]
  reason: [denn]
  concession: [obwohl, obgleich, obschon, wenngleich, auch wenn, selbst wenn, während]
  objection: [aber, doch, andererseits, leider, dabei, gleichwohl]
  correction: [sondern]
  addition:
    [und, oder, auch, außerdem, zudem, ferner, weiterhin, darüber hinaus, zweitens, drittens,
     zum anderen, des weiteren, hinzu kommt]
  enumeration: [erstens, zunächst, zum einen, einerseits]
  elaboration: [dies, dadurch, damit, so, sonst, dann]
  result: [sodass, so dass, weshalb, weswegen]
  thanks: [danke, (vielen|herzlichen|besten) dank, ich (danke|bedanke), wir (danken|bedanken)]
signals:
  conclusion: [deshalb, daher, deswegen, darum, also, somit, folglich, aus diesem grund,
               demnach, mithin, infolgedessen]
  summary: [zusammenfassend, abschließend, alles in allem, im ergebnis, unterm strich]
  example: [zum beispiel, beispielsweise]
  contrast: [jedoch, allerdings, dennoch, trotzdem, aber, dagegen, hingegen]
  opponent:
    - (zwar|natürlich|sicherlich|zugegeben|klar|kritiker|gegner|befürworter|einwenden|eingewandt)
    - (manche|einige|viele) (sagen|meinen|behaupten|glauben)
  reply: [(entgegenzuhalten|entgegnen|erwidern)]
  opinion: [ich (finde|glaube|denke|meine|halte), meiner meinung nach, meines erachtens]
  demand: [sollte, sollten, soll, sollen]
  verdict: [richtig, richtige, falsch, gut, schlecht, besser, sinnvoll, notwendig, fehler,
            muss, müssen, darf, dürfen]

"""Extensions from complete labellings, by plain backtracking: no clingo, and no decomposition."""

OUT, UNDECIDED, IN = range(3)


def by_labelling(framework):
    """The set of extensions under each semantics. Stage is there only if it equals stable."""
    complete = {}  # each extension, with the arguments that it leaves undecided
    for labels in _complete_labellings(framework):
        accepted = frozenset(a for a, label in enumerate(labels) if label == IN)
        complete[accepted] = frozenset(a for a, label in enumerate(labels) if label == UNDECIDED)
    preferred = {each for each in complete if not any(each < other for other in complete)}
    shared = frozenset.intersection(*preferred)
    stable = {each for each, undecided in complete.items() if not undecided}
    return {
        "grounded": {min(complete, key=len)},
        "complete": set(complete),
        "preferred": preferred,
        "stable": stable,
        "semi-stable": {
            each for each in preferred if not any(u < complete[each] for u in complete.values())
        },
        "ideal": {max((each for each in complete if each <= shared), key=len)},
    } | ({"stage": stable} if stable else {})


def _complete_labellings(framework):
    """Each argument has the opposite of its attackers' highest label: Caminada's definition."""
    attackers = [set() for _ in framework.names]
    targets = [set() for _ in framework.names]
    for attacker, target in framework.attacks:
        attackers[target].add(attacker)
        targets[attacker].add(target)

    def narrow(low, high, pending):
        """Tighten the bounds on each label. False if some argument has no label left."""
        while pending:
            argument = pending.pop()
            rivals = attackers[argument]
            least = IN - max((high[a] for a in rivals), default=OUT)
            most = IN - max((low[a] for a in rivals), default=OUT)
            bounds = [(argument, least, most), *((a, OUT, IN - low[argument]) for a in rivals)]
            if len(able := [a for a in rivals if high[a] >= IN - high[argument]]) == 1:
                bounds.append((able[0], IN - high[argument], IN))
            for each, least, most in bounds:
                if least > low[each] or most < high[each]:
                    low[each], high[each] = max(low[each], least), min(high[each], most)
                    if low[each] > high[each]:
                        return False
                    pending |= {each, *targets[each]}
        return True

    arguments = range(len(framework.names))
    stack = [([OUT for _ in arguments], [IN for _ in arguments], set(arguments))]
    while stack:
        low, high, pending = stack.pop()
        if not narrow(low, high, pending):
            continue
        if low == high:
            yield low
            continue
        pivot = max((a for a in arguments if low[a] < high[a]), key=lambda a: len(attackers[a]))
        for label in range(low[pivot], high[pivot] + 1):
            fixed = ([*bound[:pivot], label, *bound[pivot + 1 :]] for bound in (low, high))
            stack.append((*fixed, {pivot, *targets[pivot]}))

const MOST_REMEMBERED = 50_000;

/** A function of a word that works each answer out once. It starts afresh when full, so memory stays flat. */
export function remembering<Answer>(workOut: (word: string) => Answer): (word: string) => Answer {
  const answers = new Map<string, Answer>();
  return (word) => {
    const known = answers.get(word);
    if (known !== undefined) return known;
    if (answers.size >= MOST_REMEMBERED) answers.clear();
    const answer = workOut(word);
    // A copy, since a slice of a note would keep the whole note in memory.
    answers.set([...word].join(""), answer);
    return answer;
  };
}

/** The same for each of several owners, such as the terminologies of two institutions, which must not share answers. */
export function rememberingFor<Owner extends object, Answer>(
  workOut: (owner: Owner, word: string) => Answer,
): (owner: Owner, word: string) => Answer {
  const owners = new WeakMap<Owner, (word: string) => Answer>();
  return (owner, word) => {
    let answer = owners.get(owner);
    if (!answer) {
      answer = remembering((each) => workOut(owner, each));
      owners.set(owner, answer);
    }
    return answer(word);
  };
}

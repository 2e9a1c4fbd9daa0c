/**
 * A text and its brat labels, from inline marks: `[words](TYPE Attribute=value ...)`. Relations name the marks by
 * their place from 1, as "1 BEFORE 2". Tests that use it do not depend on what the models predict.
 */
export function labelled(marked, relations = []) {
  const lines = [];
  let [text, entities] = ["", 0];
  for (const [, plain, words, label] of marked.matchAll(/([^[]*)(?:\[([^\]]+)\]\(([^)]+)\))?/g)) {
    text += plain;
    if (!words) continue;
    const [type, ...attributes] = label.split(" ");
    const start = [...text].length;
    lines.push(`T${++entities}\t${type} ${start} ${start + [...words].length}\t${words}`);
    for (const [name, value] of attributes.map((pair) => pair.split("="))) {
      lines.push(`A${lines.length}\t${name} T${entities} ${value}`);
    }
    text += words;
  }
  for (const [source, type, target] of relations.map((relation) => relation.split(" "))) {
    lines.push(`R${lines.length}\t${type} Arg1:T${source} Arg2:T${target}`);
  }
  return { text, ann: `${lines.join("\n")}\n` };
}

/** Uploads them as annotations, which stand as a document of their own. */
export async function uploadLabelled(h, name, { text, ann }, metadata = { patient_id: "p", created_at: "2024-06-20" }) {
  const options = { metadata: { language: "en", ...metadata } };
  await h.send(`annotations/labels/${name}.txt`, text, options);
  await h.upload(`annotations/labels/${name}.ann`, ann, options);
}

/** An affirmed, actual event of the patient before the note, but for `changes`. */
export function event(words, changes = {}) {
  const attributes = {
    DocTimeRel: "BEFORE",
    Polarity: "POS",
    ContextualModality: "ACTUAL",
    Subject: "PATIENT",
    ...changes,
  };
  return `[${words}](EVENT ${Object.entries(attributes)
    .map((pair) => pair.join("="))
    .join(" ")})`;
}

export const time = (words) => `[${words}](TIMEX3)`;

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { segment } from "../../lib/language/text/segment.ts";
import { LONGEST_SENTENCE } from "../../lib/language/text/sentenceEnd.ts";
import { tokenise } from "../../lib/language/text/tokenise.ts";

const words = (text, language, options) =>
  tokenise(text, language, options)
    .map((token) => token.text)
    .join(" ");
const sentences = (text, language = "en", options = {}) =>
  segment(text, language, options).sentences.map(({ start, end }) => text.slice(start, end).trim());
/** Each sentence's last word, with the topic of its section. */
const topics = (text, language = "en", options = {}) => {
  const { tokens, sentences, sections } = segment(text, language, options);
  const lastWord = (s) => tokens.slice(s.firstToken, s.endToken).findLast((token) => /\p{L}/u.test(token.text)).text;
  return Object.fromEntries(sentences.map((s) => [lastWord(s), sections[s.section]?.topic]));
};

describe("tokens", () => {
  test.each([
    ["en", "Seen 03/14/26, BP 120/80.", "Seen 03/14/26 , BP 120/80 ."],
    ["en", "A 45-year-old's follow-up x-ray", "A 45 - year-old 's follow-up x-ray"],
    ["en", "Dr. Li doesn’t give 2.5mg b.i.d., h/o GERD", "Dr. Li does n’t give 2.5mg b.i.d. , h/o GERD"],
    ["en", "👩🏽‍⚕️ok **bold**", "👩🏽‍⚕️ ok ** bold **"],
    [
      "en",
      "BP121/85 HR86 T36.6 Glucose47 A&O, B12, T12, HER2",
      "BP 121/85 HR 86 T 36.6 Glucose 47 A&O , B12 , T12 , HER2",
    ],
    ["fr", "TA12/8 T° 38 Ødouleur", "TA 12/8 T° 38 Ø douleur"],
    ["fr", "À J3, l'œdème qu’elle a aujourd'hui", "À J3 , l' œdème qu’ elle a aujourd'hui"],
    ["fr", "A-t-il un rendez-vous à 14h30 ?", "A -t-il un rendez-vous à 14h30 ?"],
  ])("%s: %s", (language, text, expected) => expect(words(text, language)).toBe(expected));

  test("decomposed accents and typographic apostrophes hash like plain ones", () => {
    const hashes = (text) => tokenise(text, "fr").map(({ hash }) => hash);
    expect(hashes("L’He\u0301patite")).toEqual(hashes("l'hépatite"));
  });

  test("the paper's tokens split at every mark and line break", () => {
    expect(words("x-ray 3/4\nok", "en", { paperTokens: true })).toBe("x - ray 3 / 4 \n ok");
  });

  test("given boundaries cut tokens", () => {
    expect(words("a non-tender mass", "en", { boundaries: [{ start: 6, end: 12 }] })).toBe("a non- tender mass");
  });
});

describe("sentences", () => {
  test.each([
    ["en", "Ms. Cole saw Dr. J. Ray. |She has MS. |It is mild."],
    ["en", "Urine grew E. coli. |She has hepatitis B. |She takes 5 mg p.o. daily."],
    ["en", "no fever. |has cough."],
    ["en", "It was normal.|The pain (mild.) |Went home."],
    ["en", "Biopsy on 2 May\n2019 was benign."],
    ["en", "The second page\fshows a rash."],
    ["en", "She was seen by the\r\nCardiology team."],
    ["en", "1. Gout\n|2. Asthma\n|- cough\n|• rash"],
    ["en", "Aspirin 81 mg daily\n|Metformin 500 mg twice a day\n|Lisinopril"],
    ["en", "no fever\n|cough\n|rash"],
    ["en", "Nausea: none\n|heart rate: 72."],
    ["en", "03/01/2020 colonoscopy\n|04/02/2020 colectomy."],
    ["en", "HE WAS BROUGHT TO THE HOSPITAL LAST NIGHT BECAUSE HE HAD SEVERE CHEST\nPAIN AT REST."],
    ["en", "PLAN: |No further imaging."],
    ["fr", "M. Roy est vu le 3 janv. 2020. |Il dit « ça va. » |Fin."],
  ])("%s: %j", (language, marked) => {
    expect(sentences(marked.replaceAll("|", ""), language)).toEqual(marked.split("|").map((each) => each.trim()));
  });

  test.each([40, 60, 72, 100])("text wrapped at %i columns splits like the unwrapped text", (width) => {
    const text =
      "She was admitted to Riverside General Hospital on 14 March 2021 with fever and a cough that began in Lisbon. " +
      "A CT showed pneumonia, so Doctor Lee started Augmentin and Tylenol for 10 days. She denies any chest pain, " +
      "rash or weight loss. Her sister Anna will drive her to the Friday clinic in April or May.";
    const wrapped = text.replace(new RegExp(`(.{1,${width}})(?: |$)`, "g"), "$1\r\n");
    expect(sentences(wrapped).map((each) => each.replaceAll("\r\n", " "))).toEqual(sentences(text));
  });

  test("blocks and table rows start sentences", () => {
    const text = "pain in the\nknee\tyes and\nrash\tno.";
    const block = (kind, start, end) => ({ kind, start, end, level: 0, emphasis: [] });
    const blocks = [block("paragraph", 0, 11), block("table", 12, text.length)];
    expect(sentences(text, "en", { blocks })).toEqual(["pain in the", "knee\tyes and", "rash\tno."]);
  });

  test("blank lines count paragraphs, whatever the line ends", () => {
    const { sentences } = segment("One.\r\nTwo.\r\n \r\nThree.\r\rFour.", "en");
    expect(sentences.map(({ paragraph }) => paragraph)).toEqual([0, 0, 1, 2]);
  });
});

describe("sections", () => {
  test("headings are known in any case and markup, and other labels are not headings", () => {
    expect(
      topics("Hello.\n\nPAST MEDICAL HISTORY\nCOPD\n\n**Family Hx:**\nMother: gout\n\nPlan: rest. Diet: soft."),
    ).toMatchObject({
      Hello: undefined,
      COPD: "past-history",
      gout: "family-history",
      rest: "plan",
      soft: "plan",
    });
    expect(topics("ANTECEDENTS FAMILIAUX :\ngoutte\n\nConduite à tenir\nRepos", "fr")).toMatchObject({
      goutte: "family-history",
      Repos: "plan",
    });
  });

  test("an inline family history ends with its paragraph", () => {
    expect(topics("HPI\nWell.\nFH: gout.\n\nAsthma.")).toMatchObject({
      gout: "family-history",
      Asthma: "present-illness",
    });
  });

  test("a heading keeps its topic with a qualifier or a dash, and a label in capitals ends an inline list", () => {
    expect(topics("PREOPERATIVE DIAGNOSIS: Hernia.\nPMHx - gout\nALLERGIES: Latex.\nLAST MEAL: Toast.")).toMatchObject({
      Hernia: "assessment",
      gout: "past-history",
      Latex: "allergies",
      Toast: undefined,
    });
  });

  test("a Markdown subheading keeps the topic above it", () => {
    expect(topics("# Family history\n## Father\nGout.\n# Notes\nAsthma.")).toMatchObject({
      Gout: "family-history",
      Asthma: "other",
    });
  });
});

test("any text gives tokens that match it and cover it, in sentences of bounded length", () => {
  const piece = fc.oneof(
    fc.constantFrom(..."\n|\r\n|\n\n|\f|\t| |. |:|- |## |**|1. |PLAN|Plan: |l'|n't|3/4|é|the|a, ".split("|")),
    fc.string({ unit: "binary", maxLength: 4 }),
    fc.constant("word ".repeat(230)),
  );
  const text = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(""));
  const boundaries = fc.array(fc.record({ start: fc.nat(60), end: fc.nat(60) }), { maxLength: 3 });
  const invisible = /[\s\u200b-\u200f\u2060]/g;
  const property = fc.property(
    text,
    fc.constantFrom("en", "fr"),
    fc.boolean(),
    boundaries,
    (text, language, paperTokens, boundaries) => {
      const { tokens, sentences } = segment(text, language, { paperTokens, boundaries });
      expect(tokens.every((token) => token.text !== "" && token.text === text.slice(token.start, token.end))).toBe(
        true,
      );
      expect(
        tokens
          .map((token) => token.text)
          .join("")
          .replace(invisible, ""),
      ).toBe(text.replace(invisible, ""));
      const lengths = sentences.map(({ firstToken, endToken }) => endToken - firstToken);
      expect(lengths.every((length) => length > 0 && length <= LONGEST_SENTENCE)).toBe(true);
      expect(tokens.map(({ sentence }) => sentence)).toEqual(lengths.flatMap((length, i) => Array(length).fill(i)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 400 });
});

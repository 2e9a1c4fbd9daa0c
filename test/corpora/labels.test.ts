import { join } from "node:path";
import { expect, it } from "vitest";
import { readAnafora, writeAnafora } from "../../lib/annotations/anafora.ts";
import { readGuidelineBrat, readNoteBrat, writeGuidelineBrat, writeNoteBrat } from "../../lib/annotations/brat.ts";
import { readGuidelineCorpus, readNoteCorpus } from "../../lib/annotations/readCorpus.ts";

const data = (path) => join(process.env.CORPORA_DIR, path);
const notes = await readNoteCorpus(data("notes"));

it("reads from WebAnno's XMI what the same notes have in Anafora", async () => {
  const comparable = ({ text, language, createdAt, labels: { mentions, links } }) => {
    return { text, language, createdAt, mentions, links: links.map((link) => JSON.stringify(link)).sort() };
  };
  const fromXmi = await readNoteCorpus(data("formats/xmi"));
  expect(fromXmi).toHaveLength(5);
  for (const note of fromXmi)
    expect(comparable(note)).toEqual(comparable(notes.find(({ name }) => name === note.name)));
});

it("writes every note's labels as Anafora and as brat, and reads them back", () => {
  expect(notes).toHaveLength(253);
  for (const { name, text, labels } of notes) {
    expect(readAnafora(writeAnafora(name, labels), text), name).toEqual(labels);
    expect(readNoteBrat(writeNoteBrat(text, labels), text), name).toEqual(labels);
  }
});

it("notices in every note of several lines that its line ends have changed", () => {
  const shifted = notes.filter(({ text, labels }) => text.slice(0, labels.mentions.at(-4)?.start ?? 0).includes("\n"));
  expect(shifted.length).toBeGreaterThan(100);
  for (const { name, text, labels } of shifted) {
    const changed = text.includes("\r\n") ? text.replaceAll("\r\n", "\n") : text.replaceAll("\n", "\r\n");
    expect(() => readAnafora(writeAnafora(name, labels), changed), name).toThrow(/line ends have changed/);
  }
});

it.each(["en", "fr"])("writes every guideline's labels as brat and reads them back (%s)", async (language) => {
  const guidelines = await readGuidelineCorpus(data(`guidelines/${language}`));
  expect(new Set(guidelines.map((guideline) => guideline.language))).toEqual(new Set([language]));
  for (const { name, text, labels } of guidelines) {
    expect(readGuidelineBrat(writeGuidelineBrat(text, labels), text), name).toEqual(labels);
  }
});

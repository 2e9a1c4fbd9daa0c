import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readAnafora, writeAnafora } from "../../lib/annotations/anafora.ts";
import { readXmi } from "../../lib/annotations/xmi.ts";
import { labelledNotes } from "./labelledTexts.ts";

const entity = (id, span, type, properties = "") =>
  `<entity><id>${id}</id><span>${span}</span><type>${type}</type><properties>${properties}</properties></entity>`;
const relation = (source, type, target, sort = "TLINK") =>
  `<relation><type>${sort}</type><properties><Source>${source}</Source><Type>${type}</Type><Target>${target}</Target></properties></relation>`;
const anafora = (...annotations) => `<data><annotations>\n${annotations.join("\n")}</annotations></data>`;

describe("Anafora", () => {
  it("reads THYME's entities, discontinuous spans and TLINKs, with no text", () => {
    const xml = anafora(
      entity("a", "20,24;10,14", "EVENT", "<Polarity>NEG</Polarity><Degree>N/A</Degree><DocTimeRel/>"),
      entity("b", "0,4", "DOCTIME"),
      entity("c", "5,8", "Markable"),
      relation("b", "CONTAINS", "a"),
      relation("b", "CONTAINS", "c"),
      relation("b", "", ""),
      relation("a", "INITIATES", "b", "ALINK"),
    );
    const pieces = [
      { start: 10, end: 14 },
      { start: 20, end: 24 },
    ];
    expect(readAnafora(xml)).toEqual({
      mentions: [
        { kind: "time", start: 0, end: 4 },
        { kind: "event", start: 10, end: 24, pieces, polarity: "NEG", degree: "N/A" },
      ],
      links: [{ source: 0, type: "CONTAINS", target: 1 }],
    });
  });

  it("reads back any labels that it wrote, under any name", () => {
    fc.assert(
      fc.property(labelledNotes, fc.string({ unit: "binary" }), ({ text, labels }, name) => {
        expect(readAnafora(writeAnafora(`</id>&\0${name}`, labels), text)).toEqual(labels);
      }),
      { seed: 1 },
    );
  });

  const text = "Fever today.\nCough since then.\nRash on arms.\nNo other signs at all.";
  const over = (...words) =>
    anafora(...words.map((word) => entity(word, `${text.indexOf(word)},${text.indexOf(word) + word.length}`, "EVENT")));

  it("allows a label on part of a word", () => {
    expect(readAnafora(over("Fever", "Cough", "arm", "sign", "Rash"), text).mentions).toHaveLength(5);
  });

  it.each([
    [
      over("Fever", "today", "Cough", "Rash"),
      text.replaceAll("\n", "\r\n"),
      /first at line 4\. They would fit with LF/,
    ],
    [over("Fever", "Cough", "Rash"), `Dx${text}`, /3 of 3 labels cut through words.*exactly as it was labelled/],
    [over("Rash"), "Fever", /line 2 ends after the text's 5 characters/],
    [
      anafora(entity("a", "0,5", "EVENT", "<Polarity>Fever</Polarity>")),
      text,
      /Polarity at line 2 is none of POS, NEG$/,
    ],
    ["<data><Fever></data>", text, /not well formed at line 1, column \d+$/],
    ['<!DOCTYPE data [<!ENTITY e SYSTEM "other.txt">]><data>&e;</data>', text, /uses an entity/],
    [`<data>${"<a>".repeat(300)}`, text, /limit of 256 levels/],
  ])("refuses labels by their place (%#)", (xml, against, message) => {
    expect(() => readAnafora(xml, against)).toThrow(message);
  });
});

describe("XMI", () => {
  const xmi = (body) =>
    `<xmi:XMI xmlns:xmi="x" xmlns:c="c">${body}<c:Sofa xmi:id="1" sofaID="_InitialView" sofaString="😀&#13;&#10;Toux hier"/></xmi:XMI>`;

  it("reads E3C's layers into THYME's values, with the text and its date", () => {
    const xml = xmi(`<c:METADATA docTime="2019-03-04" docLanguage="fr"/><c:BODYPART xmi:id="4" begin="0" end="2"/>
      <c:EVENT xmi:id="2" begin="4" end="8" TLINK="5 6" docTimeRel="IS-CONTAINED" contextualModality="HYPOTHETICAL-IF"/>
      <c:TIMEX3 xmi:id="3" begin="9" end="13" timex3Class="DATE" value="2019-03-03"/>
      <c:EVENTTLINKLink xmi:id="5" role="SIMULTANEOUS" target="3"/><c:EVENTTLINKLink xmi:id="6" role="BEFORE" target="4"/>`);
    expect(readXmi(xml)).toEqual({
      text: "😀\r\nToux hier",
      metadata: { createdAt: "2019-03-04", language: "fr" },
      labels: {
        mentions: [
          { kind: "event", start: 4, end: 8, docTimeRel: "OVERLAP", modality: "HYPOTHETICAL" },
          { kind: "time", start: 9, end: 13, class: "DATE", value: "2019-03-03" },
        ],
        links: [{ source: 0, type: "OVERLAP", target: 1 }],
      },
    });
  });

  it("reads links from a relation layer", () => {
    const xml = xmi(`<c:Event xmi:id="2" begin="4" end="8"/><c:Timex3 xmi:id="3" begin="9" end="13"/>
      <c:TLink xmi:id="4" Governor="3" Dependent="2" relType="CONTAINS"/>`);
    expect(readXmi(xml).labels.links).toEqual([{ source: 1, type: "CONTAINS", target: 0 }]);
  });

  it.each([
    [xmi('<c:EVENT xmi:id="2" begin="4" end="80"/>'), /xmi:id 2 ends after/],
    [xmi('<c:Token xmi:id="2" begin="4" end="8"/>'), /no annotation of a layer named EVENT or TIMEX3/],
    ["<XMI/>", /holds no text/],
  ])("refuses what it cannot use (%#)", (xml, message) => expect(() => readXmi(xml)).toThrow(message));
});

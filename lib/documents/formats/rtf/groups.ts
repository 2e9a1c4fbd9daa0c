import { InputError } from "../../../errors.ts";
import { checkMarkupDepth } from "../../limits.ts";
import type { Run } from "../paragraphs.ts";
import { fromSymbolFont, superscript, symbolFont } from "../symbols.ts";
import { CHARSET_PAGES, decodeRun, type Font } from "./codePages.ts";
import { withFieldValues } from "./fields.ts";
import { tokenize } from "./tokens.ts";

/** Where a group's text goes. */
export type Destination = "body" | "header" | "footer" | "footnote" | "marker" | "fonts" | "styles" | "nowhere";

export interface ParagraphFormat {
  /** From 0 for a top heading. */
  outline?: number;
  style?: number;
  /** In twips, like `firstIndent`. */
  indent: number;
  firstIndent: number;
  isSpaced: boolean;
  inTable: boolean;
}

/** What braces save and restore. */
interface Group {
  destination: Destination;
  type: Omit<Run, "text"> & { font?: number } & Partial<
      Record<"isRaised" | "isHidden" | "isDeleted" | "isStruck", boolean>
    >;
  format: ParagraphFormat;
  /** How many characters follow each `\uN` for readers that know no Unicode. */
  fallbackLength: number;
}

export type Break = "par" | "line" | "cell" | "row";

export type Piece = { destination: Destination } & ({ run: Run } | { ends: Break; format: ParagraphFormat });

export const PLAIN: ParagraphFormat = { indent: 0, firstIndent: 0, isSpaced: false, inTable: false };

const spelled = <Value extends string>(table: Record<Value, string>) =>
  new Map(
    Object.entries<string>(table).flatMap(([value, words]) => words.split(" ").map((word) => [word, value as Value])),
  );

const DESTINATIONS = spelled<Exclude<Destination, "body">>({
  header: "header headerl headerr headerf",
  footer: "footer footerl footerr footerf",
  footnote: "footnote shptxt",
  marker: "listtext pntext",
  fonts: "fonttbl",
  styles: "stylesheet",
  nowhere:
    "colortbl info pict objdata fldinst listtable listoverridetable revtbl nonshppict shprslt sp nonesttables xe tc pn NeXTGraphic",
});
const BREAKS = spelled<Break>({ par: "par sect page nestrow", line: "line", cell: "cell", row: "row" });
const SIGNS = spelled({
  " ": "tab emspace enspace qmspace nestcell",
  "\u00a0": "~",
  "-": "_",
  "–": "endash",
  "—": "emdash",
  "•": "bullet",
  "‘": "lquote",
  "’": "rquote",
  "“": "ldblquote",
  "”": "rdblquote",
});
/** `\*` marks a group that a reader may skip. These few hold text or settings that matter. */
const READ_THOUGH_OPTIONAL = new Set(["shpinst", "footnote", "nesttableprops"]);

/** Follows RTF's groups and control words, and yields its decoded text and breaks. */
export function* readPieces(source: string): Generator<Piece> {
  const fonts = new Map<number | undefined, Font>();
  const headingStyles = new Map<number | undefined, number>();
  const saved: Group[] = [];
  let group: Group = { destination: "body", type: { size: 12 }, format: PLAIN, fallbackLength: 1 };
  let codePage = 1252;
  let defaultFont: number | undefined;
  let bytes = "";
  let units = "";
  let toSkip = 0;
  let isOptional = false;

  const font = () => fonts.get(group.type.font ?? defaultFont);

  // Text is held back until its type changes, since a character can span several \'hh or \uN.
  function* flush(): Generator<Piece> {
    if (bytes === "" && units === "") return;
    const { destination, type, format } = group;
    const [undecoded, decoded] = [bytes, units];
    bytes = units = "";
    if (destination === "fonts") {
      const defined = fonts.get(type.font);
      fonts.set(type.font, { ...defined, name: (defined?.name ?? "") + undecoded });
    } else if (destination === "styles") {
      const rank = /^\s*heading ([1-9])/i.exec(undecoded)?.[1];
      if (rank && format.style !== undefined) headingStyles.set(format.style, Number(rank) - 1);
    } else if (destination !== "nowhere" && !type.isHidden && !type.isDeleted && !type.isStruck) {
      const symbols = symbolFont(font()?.name.trim() ?? "");
      const text =
        decodeRun(undecoded, font(), codePage) +
        decoded.replace(/[\uf020-\uf0ff]/g, (sign) => fromSymbolFont(symbols ?? "Symbol", sign));
      const { bold, italic, underline, size } = type;
      yield { destination, run: { text: type.isRaised ? superscript(text) : text, bold, italic, underline, size } };
    }
  }

  function* control(word: string, value: number | undefined): Generator<Piece> {
    const ends = BREAKS.get(word);
    const destination = DESTINATIONS.get(word);
    if (group.destination === "nowhere") return;
    if (isOptional && !READ_THOUGH_OPTIONAL.has(word)) group.destination = "nowhere";
    else if (destination) group.destination = destination;
    else if (ends) {
      const outline = group.format.outline ?? headingStyles.get(group.format.style);
      yield { destination: group.destination, ends, format: { ...group.format, outline } };
    } else if (word === "uc") group.fallbackLength = Math.max(value ?? 1, 0);
    else if (word === "ansicpg") codePage = value || codePage;
    else if (word === "mac") codePage = 10000;
    else if (word === "deff") defaultFont = value;
    else if (word === "fcharset")
      fonts.set(group.type.font, { name: "", codePage: value ? CHARSET_PAGES[value] : undefined });
    else {
      group.type = withType(group.type, word, value);
      group.format = withFormat(group.format, word, value ?? 0);
    }
  }

  for (const token of withFieldValues(tokenize(source))) {
    if (token.type === "bytes") {
      const skipped = Math.min(toSkip, token.bytes.length);
      toSkip -= skipped;
      if (skipped === token.bytes.length || group.destination === "nowhere") continue;
      if (units !== "") yield* flush();
      bytes += token.bytes.slice(skipped);
    } else if (token.type !== "control") {
      yield* flush();
      toSkip = 0;
      if (token.type === "open") checkMarkupDepth(saved.push({ ...group }));
      else group = saved.pop()!;
      if (saved.length === 0) return;
    } else if (token.word === "u") {
      units += String.fromCharCode(token.value ?? 0);
      toSkip = group.fallbackLength;
    } else if (SIGNS.has(token.word)) {
      if (toSkip > 0) toSkip--;
      else units += SIGNS.get(token.word);
    } else {
      // Some writers put \uc0 between the halves of a surrogate pair.
      if (token.word !== "uc") yield* flush();
      toSkip = 0;
      yield* control(token.word, token.value);
    }
    isOptional = token.type === "control" && token.word === "*";
  }
  throw new InputError("The RTF file is broken: it ends before its last group is closed");
}

function withType(type: Group["type"], word: string, value: number | undefined): Group["type"] {
  const isOn = value !== 0;
  switch (word) {
    case "plain":
      return { size: 12 };
    case "b":
      return { ...type, bold: isOn };
    case "i":
      return { ...type, italic: isOn };
    case "ul":
      return { ...type, underline: isOn };
    case "ulnone":
      return { ...type, underline: false };
    case "fs":
      return { ...type, size: (value ?? 24) / 2 };
    case "f":
      return { ...type, font: value };
    case "super":
      return { ...type, isRaised: isOn };
    case "sub":
    case "nosupersub":
      return { ...type, isRaised: false };
    case "v":
      return { ...type, isHidden: isOn };
    case "strike":
    case "striked":
      return { ...type, isStruck: isOn };
    case "deleted":
      return { ...type, isDeleted: isOn };
    default:
      return type;
  }
}

function withFormat(format: ParagraphFormat, word: string, value: number): ParagraphFormat {
  switch (word) {
    case "pard":
      return PLAIN;
    case "s":
      return { ...format, style: value };
    case "outlinelevel":
      return { ...format, outline: value >= 0 && value < 9 ? value : undefined };
    case "li":
      return { ...format, indent: value };
    case "fi":
      return { ...format, firstIndent: value };
    case "sa":
    case "sb":
      return { ...format, isSpaced: format.isSpaced || value > 0 };
    case "intbl":
      return { ...format, inTable: true };
    default:
      return format;
  }
}

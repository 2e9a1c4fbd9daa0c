import { checkLimit, MAX_GLYPHS } from "../../limits.ts";
import { addPicture, addShapes, type Matrix, multiply, type Shapes } from "./drawings.ts";

export interface Font {
  name: string;
  /** Ems for each unit of a glyph's width. */
  unit: number;
}

/** A character as it is drawn. */
export interface Glyph {
  text: string;
  /** From its own ems to the page. */
  matrix: Matrix;
  /** In ems. */
  width: number;
  font: string;
  colour: string;
  /** Filled and outlined, which is how bold is faked for a font that has none. */
  isThickened: boolean;
}

/** What PDF's `q` and `Q` save and restore. */
interface State {
  matrix: Matrix;
  colour: string;
  font: Font;
  size: number;
  charSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
  renderingMode: number;
}

/** A glyph, or a step back in thousandths of an em. */
type Shown = { unicode: string; width: number; isSpace: boolean } | number;

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
const FILL_AND_STROKE = 2;
const NUMBERS: Record<string, keyof State & ("charSpacing" | "wordSpacing" | "leading" | "rise" | "renderingMode")> = {
  setCharSpacing: "charSpacing",
  setWordSpacing: "wordSpacing",
  setLeading: "leading",
  setTextRise: "rise",
  setTextRenderingMode: "renderingMode",
};

/**
 * Follows a page's operators as a viewer does (ISO 32000-1, 9.4), and notes where each glyph and shape lands. PDF.js's
 * own text extraction would do but that it hides fonts, colours and rules, and spells out spaced or doubled letters.
 */
export function runOperators(
  operators: [string, unknown[]][],
  fonts: Map<unknown, Font>,
  view: Matrix,
): Shapes & { glyphs: Glyph[] } {
  const drawn: Shapes & { glyphs: Glyph[] } = { glyphs: [], rules: [], dots: [] };
  const saved: State[] = [];
  const noFont = { name: "", unit: 0.001 };
  let state: State = {
    matrix: view,
    colour: "#000000",
    font: noFont,
    size: 0,
    charSpacing: 0,
    wordSpacing: 0,
    stretch: 1,
    leading: 0,
    rise: 0,
    renderingMode: 0,
  };
  let lineMatrix = IDENTITY;
  let x = 0;

  function startLine(matrix: Matrix): void {
    [lineMatrix, x] = [matrix, 0];
  }

  function show(shown: Shown[]): void {
    const { font, size, stretch, colour } = state;
    const toPage = multiply(state.matrix, lineMatrix);
    const isThickened = state.renderingMode === FILL_AND_STROKE;
    for (const glyph of shown) {
      if (typeof glyph === "number") x -= (glyph / 1000) * size * stretch;
      else {
        const width = glyph.width * font.unit;
        const matrix = multiply(toPage, [size * stretch, 0, 0, size, x, state.rise]);
        drawn.glyphs.push({ text: glyph.unicode, matrix, width, font: font.name, colour, isThickened });
        checkLimit(drawn.glyphs.length, MAX_GLYPHS, "characters on a page");
        x += (width * size + state.charSpacing + (glyph.isSpace ? state.wordSpacing : 0)) * stretch;
      }
    }
  }

  for (const [i, [name, operands]] of operators.entries()) {
    const [first = 0, second = 0] = operands as number[];
    // All that is left of a skipped picture is the transform that placed it.
    if (name === "restore" && operators[i - 1]?.[0] === "transform") addPicture(drawn, state.matrix);
    switch (name) {
      case "save":
      case "paintFormXObjectBegin":
        saved.push(state);
        state = { ...state, matrix: multiply(state.matrix, (operands[0] as Matrix | null) ?? IDENTITY) };
        break;
      case "restore":
      case "paintFormXObjectEnd":
        state = saved.pop() ?? state;
        break;
      case "transform":
        state.matrix = multiply(state.matrix, operands as Matrix);
        break;
      case "setFillRGBColor":
        state.colour = String(operands[0]);
        break;
      case "setFont":
        [state.font, state.size] = [fonts.get(operands[0]) ?? noFont, second];
        break;
      case "setHScale":
        state.stretch = first / 100;
        break;
      case "beginText":
      case "setTextMatrix":
        startLine((operands[0] as Matrix | undefined) ?? IDENTITY);
        break;
      case "setLeadingMoveText":
      case "moveText":
        if (name === "setLeadingMoveText") state.leading = -second;
        startLine(multiply(lineMatrix, [1, 0, 0, 1, first, second]));
        break;
      case "nextLine":
        startLine(multiply(lineMatrix, [1, 0, 0, 1, 0, -state.leading]));
        break;
      case "showText":
        show(operands[0] as Shown[]);
        break;
      case "fill":
      case "stroke":
        addShapes(drawn, operands[0] as ArrayLike<number>, state.matrix, name === "stroke" ? undefined : state.colour);
        break;
      default:
        if (NUMBERS[name]) state[NUMBERS[name]] = first;
    }
  }
  return drawn;
}

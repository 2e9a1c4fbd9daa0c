import stringWidth from "string-width";

/** Users' text must not move the cursor, retitle the window or reorder a line, so control characters are made visible. */
export function printable(text: string): string {
  return text.replace(/\r\n|[\t-\r]/g, " ").replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

export function print(line = ""): void {
  process.stdout.write(`${line}\n`);
}

export function warn(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function cellText(value: unknown): string {
  if (value === null || value === undefined) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** A longer cell is printed whole, but does not widen its column for the other rows. */
const MAX_COLUMN_WIDTH = 100;

function* tableLines(columns: string[], rows: unknown[][]): Generator<string> {
  const cells = [columns, ...rows].map((row) => row.map((value) => printable(cellText(value))));
  const widthOf = (cell: string) => Math.min(stringWidth(cell.slice(0, 2 * MAX_COLUMN_WIDTH)), MAX_COLUMN_WIDTH);
  const widths = columns.map((_, column) => cells.reduce((widest, row) => Math.max(widest, widthOf(row[column]!)), 0));
  const isNumeric = columns.map((_, column) => rows.some((row) => typeof row[column] === "number"));
  for (const [index, row] of cells.entries()) {
    const padded = row.map((cell, column) => {
      const padding = " ".repeat(widths[column]! - widthOf(cell));
      return isNumeric[column] ? padding + cell : cell + padding;
    });
    yield padded.join("  ").trimEnd();
    if (index === 0) yield widths.map((width) => "-".repeat(width)).join("  ");
  }
}

export function printTable(columns: string[], rows: unknown[][]): void {
  for (const line of tableLines(columns, rows)) print(line);
}

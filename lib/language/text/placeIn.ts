/** Where an offset is, as an editor shows it: "line 3, column 12". Messages cannot quote the text itself. */
export function placeIn(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return `line ${lines.length}, column ${[...lines.at(-1)!].length + 1}`;
}

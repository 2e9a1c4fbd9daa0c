export type Row = [measure: string, result: number, target: string, detail: string];

export function printRows(rows: Row[]): void {
  for (const [measure, result, target, detail] of rows) {
    console.log(`${measure.padEnd(50)}${result.toFixed(2).padStart(8)}  ${`(${target})`.padEnd(11)}${detail}`);
  }
}

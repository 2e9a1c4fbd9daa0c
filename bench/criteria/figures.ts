export const share = (count: number, total: number) =>
  `${(count / total).toFixed(2).replace(/^0/, "")} (${count}/${total})`;

export function printTable(headings: string[], rows: (string | number)[][]): void {
  console.log(`\n${[headings, headings.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n")}`);
}

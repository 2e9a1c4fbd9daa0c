import { SingleBar } from "cli-progress";

export interface ProgressBar {
  /** The total grows while tables and archives are unpacked. */
  update(done: number, total: number): void;
  stop(): void;
}

/** On stderr. In a log it prints a line every few seconds instead. */
export function progressBar(label: string, unit = "documents"): ProgressBar {
  const bar = new SingleBar({
    format: (_options, { progress, value, total }) =>
      `${label} [${"#".repeat(Math.round(progress * 30)).padEnd(30, "-")}] ${value}/${total} ${unit}`,
    noTTYOutput: true,
    notTTYSchedule: 5000,
    linewrap: true,
  });
  return {
    update(done, total) {
      if (total === 0) return;
      if (!bar.isActive) bar.start(total, done);
      bar.setTotal(total);
      bar.update(done);
    },
    stop: () => bar.stop(),
  };
}

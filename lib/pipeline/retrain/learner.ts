import type { Language } from "../../language/languages.ts";
import type { FigureCounts } from "./compareModels.ts";
import type { LabelledDocument } from "./labelledDocuments.ts";

export interface TrainingControl {
  /** Asked between passes, so every call makes progress. */
  shouldPause: () => boolean;
  onPass?: ((done: number, total: number) => void) | undefined;
}

/** A model file, and what to call it in messages. */
export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** All that retraining needs to know of one kind of model. */
export interface Learner {
  /** Figures that may not fall, but are no part of the gain. */
  guards: string[];
  train(
    documents: LabelledDocument[],
    base: NamedBytes,
    options: TrainingControl & { checkpoint: Uint8Array | undefined },
  ): { model: Uint8Array } | { checkpoint: Uint8Array };
  settingsOf(file: NamedBytes): object;
  score(file: NamedBytes, documents: LabelledDocument[]): FigureCounts[];
  scoreRegression(file: NamedBytes, language: Language): Promise<FigureCounts[]>;
}

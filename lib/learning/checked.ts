/** What a person checked among a model's predictions. The rest are context, and teach nothing. */
export interface Checked<Item> {
  /** Indexes of the items that are right as they stand. */
  kept: Set<number>;
  /** Items that were predicted, and are not there. */
  rejected: Item[];
}

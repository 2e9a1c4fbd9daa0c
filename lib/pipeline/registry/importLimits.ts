export const MAX_IMPORT_BYTES = 64 * 2 ** 20;

/** A call to a function carries 6 MB, and base64 adds a third. A larger file is staged in parts. */
export const IMPORT_PART_BYTES = 4 * 2 ** 20;

export const MAX_IMPORT_PARTS = MAX_IMPORT_BYTES / IMPORT_PART_BYTES;

// One line for each language, under its ISO 639-1 code.
export { english as en } from "./en/index.ts";
export { french as fr } from "./fr/index.ts";

import type { Part } from "../part.ts";
import { reviewPage } from "./reviewPage.ts";

export const reviewPart: Part = { pages: { "/review": reviewPage } };

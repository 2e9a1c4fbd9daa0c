import type { z } from "zod";
import { InputError } from "../errors.ts";

/** A caller in plain JavaScript has no types to warn them. `example` shows the argument's shape. */
export function checked<Shape>(schema: z.ZodType<Shape>, value: unknown, example: string): Shape {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const { path, message } = error.issues[0]!;
  throw new InputError(
    path.length > 0 ? `\`${path.join(".")}\` is not valid. ${message}` : `Pass an object, as in ${example}`,
  );
}

/** What the admin function is asked: by the command line, or by one of its two schedules. */
export type AdminRequest = { task: "operate"; operation: unknown } | { task: "sweep" } | { task: "dispatch" };

/** A refusal is an answer and not a failure, so that a mistyped command raises no alarm. */
export type AdminResponse = { result: unknown } | { refusal: { name: string; message: string } };

/** An error whose message was written for users. It never quotes a note, so it is safe to log and to store. */
export class ChronoscopeError extends Error {}

/** A document, row or label file that cannot be used. It fails alone, and trying again would not help. */
export class InputError extends ChronoscopeError {
  override readonly name = "InputError";
}

/** A command or setting that cannot be carried out as given. The command line exits with status 2. */
export class UsageError extends ChronoscopeError {
  override readonly name = "UsageError";
}

/** A model file that is corrupt, of another kind, or of a newer format. */
export class ModelFileError extends ChronoscopeError {
  override readonly name = "ModelFileError";
}

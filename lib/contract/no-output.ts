/** The answer to a request whose work ended with nothing to say. */
export const NO_OUTPUT = "(no output)";

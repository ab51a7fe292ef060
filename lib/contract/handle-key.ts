/** The form in which two handles are compared: no `@`, one letter case, NFC. */
export function handleKey(handle: string): string {
  // Lowering turns a word's last Σ into ς, which would make a handle's key depend on what follows it.
  return handle.trim().replace(/^@/, "").toLowerCase().replaceAll("ς", "σ").normalize("NFC");
}

/** Presses a key on whatever has the focus. */
export function pressKey(key: string): void {
  document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
}

/** Passes on the keys that were pressed while code loaded. */
export async function replayKeys(keys: string[]): Promise<void> {
  for (const key of keys) {
    // Each key acts on what the one before has drawn.
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    pressKey(key);
  }
}

import { decodeNamedCharacterReference } from "decode-named-character-reference";

/**
 * All that markdown-it takes from the package `entities`, whose place this has in pages (`next.config.ts`). That package
 * is a 16 KB table of names such as `&copy;`, which a browser knows already.
 */
export function decodeHTMLStrict(reference: string): string {
  return decodeNamedCharacterReference(reference.slice(1, -1)) || reference;
}

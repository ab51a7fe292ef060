import { useSearchParams } from "next/navigation";

/** Changes the query string without asking the server for a page. `null` or empty text removes a name. */
export function setUrlParams(changes: Record<string, string | null>, how: "push" | "replace" = "replace"): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  history[`${how}State`](null, "", url);
}

/** A filter or a selection that lives in the URL. */
export function useUrlState(name: string): [string | null, (value: string | null) => void] {
  return [useSearchParams().get(name), (value) => setUrlParams({ [name]: value })];
}

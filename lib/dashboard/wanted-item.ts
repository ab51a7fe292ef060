const KEY = "crewfloor-wanted-item";
/** Long enough to ask someone for a sign-in link. */
const KEPT_MS = 60 * 60_000;
const ITEM_PATH = /^\/office\/([\w-]+)\/(?:needs|jobs)\/[\da-f-]+$/;

/** Notes the item whose link found this browser signed out. The sign-in link may open in another tab. */
export function rememberWantedItem(): void {
  if (ITEM_PATH.test(location.pathname)) localStorage.setItem(KEY, `${Date.now()} ${location.pathname}`);
}

/** Where a sign-in to this office leads: that item, once, or else the floor. */
export function takeFirstPage(office: string, ownsAll: boolean): string {
  const [at, path = ""] = localStorage.getItem(KEY)?.split(" ") ?? [];
  localStorage.removeItem(KEY);
  const [, slug] = ITEM_PATH.exec(path) ?? [];
  return Date.now() - Number(at) < KEPT_MS && (ownsAll || slug === office) ? path : `/office/${office}`;
}

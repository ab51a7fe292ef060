import type { Page } from "@/lib/contract";
import { fittingItems, type View } from "./fit";
import type { Viewer } from "./views";

interface PageSpec<Resource> {
  view: Viewer<Resource>;
  limit: number;
  bytes: number;
}

/** A page that is too large is read again with a lower limit, so that its cursor skips nothing. */
export async function fittingPage<Resource>(
  list: (limit: number) => Promise<Page<Resource>>,
  spec: PageSpec<Resource>,
): Promise<Page<View>> {
  const { data, next_cursor } = await list(spec.limit);
  const views = spec.view.each(data, spec.bytes * 0.9);
  const fitting = Math.max(1, fittingItems(views, spec.bytes).length);
  return fitting >= views.length ? { data: views, next_cursor } : fittingPage(list, { ...spec, limit: fitting });
}

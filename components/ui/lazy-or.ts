import { type ComponentType, lazy } from "react";

/** Code that loads when first shown. If the server is down just then, `fallback` stands in and the page survives. */
export function lazyOr<Props>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  fallback: ComponentType<NoInfer<Props>>,
): ComponentType<Props> {
  return lazy(() => load().catch(() => ({ default: fallback }))) as ComponentType<Props>;
}

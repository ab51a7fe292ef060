import { SearchX } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Empty, Loaded } from "@/components/ui/states";
import { isCrewfloorError } from "@/lib/contract";

interface Props<Data> extends ComponentProps<typeof Loaded<Data>> {
  /** Stands in for the spinner. */
  skeleton?: ReactNode;
  /** For one thing that an address names: what to call it if there is none. */
  noun?: string;
}

/** `Loaded`, for a page's main content. */
export function Fetched<Data>({ query, skeleton, noun, children }: Props<Data>): ReactNode {
  const { data, error } = query;
  if (data === undefined && !error && skeleton) return skeleton;
  if (data === undefined && noun && isCrewfloorError(error) && error.code === "not_found") {
    return (
      <Empty icon={SearchX} title={`There is no such ${noun}`}>
        The link may be incomplete, or belong to another office.
      </Empty>
    );
  }
  return <Loaded query={query}>{children}</Loaded>;
}

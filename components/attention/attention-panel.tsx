import { useQuery } from "@tanstack/react-query";
import { Check, CircleCheckBig } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Drawer } from "@/components/ui/dialog";
import { FormError } from "@/components/ui/field";
import { Empty, Loaded } from "@/components/ui/states";
import { useOffice } from "@/lib/dashboard/office-context";
import { AttentionList } from "./attention-list";

/** Beside the floor. With nothing in it, it is one line. */
export function AttentionPanel(): ReactNode {
  const { data: page, error } = useQuery(useOffice().queries.attention);
  return (
    <section aria-label="Needs you" className="flex max-h-[44%] shrink-0 flex-col border-b">
      <div className="flex h-11 shrink-0 items-center gap-2 px-4">
        <h2 className="font-semibold">Needs you</h2>
        {page && page.total > 0 && <Badge tone="warn">{page.total}</Badge>}
        {page?.total === 0 && (
          <span className="ml-auto flex items-center gap-1 text-muted text-xs">
            <Check className="size-3.5 text-good" />
            Nothing right now
          </span>
        )}
      </div>
      {(page ? page.total > 0 : error) && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
        <div tabIndex={0} className="relative min-h-0 overflow-y-auto px-3 pb-3 -outline-offset-2">
          {page ? <AttentionList page={page} /> : <FormError error={error} />}
        </div>
      )}
    </section>
  );
}

/** The same list, over any page. */
export function AttentionDrawer({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Drawer title="Needs you" onClose={onClose}>
      <Loaded query={useQuery(useOffice().queries.attention)}>
        {(page) =>
          page.total > 0 ? (
            <AttentionList page={page} />
          ) : (
            <Empty icon={CircleCheckBig} title="Nothing needs you">
              Handoffs, questions, approvals and stalled work wait here until someone settles them.
            </Empty>
          )
        }
      </Loaded>
    </Drawer>
  );
}

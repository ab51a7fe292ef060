import { ListFilter } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { EnumOptions, MemberOptions } from "@/components/page/options";
import { CARD } from "@/components/page/panel";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Field, Select } from "@/components/ui/field";
import { isUuid, MESSAGE_STATUSES, MESSAGE_TYPES, PRIORITIES, SEVERITIES } from "@/lib/contract";
import { setUrlParams } from "@/lib/dashboard/use-url-state";
import { ListSearch } from "./list-search";
import { TypedFilter } from "./typed-filter";

const FOLDED = ["priority", "open", "status", "severity", "since", "topic", "correlation_id", "root_id"];

/** The names in the page's URL, which are the API's own. */
export const SEARCH_FILTERS: string[] = ["q", "from", "to", "message_type", ...FOLDED];

export function SearchFilters({ filters }: { filters: Record<string, string> }): ReactNode {
  const folded = FOLDED.filter((name) => name in filters).length;
  const [unfolded, setUnfolded] = useState(folded > 0);
  const choice = (name: string): ComponentProps<typeof Select> => ({
    value: filters[name] ?? "",
    onChange: ({ target }) => setUrlParams({ [name]: target.value }),
  });
  const narrow = "w-34 max-lg:grow max-sm:basis-2/5";
  return (
    <search className="flex flex-col gap-2">
      <div className="flex flex-wrap gap-2">
        <div className="min-w-0 flex-1 max-lg:basis-full">
          <ListSearch label="Search messages" placeholder="Search every message" />
        </div>
        <Select aria-label="Sender" className={narrow} {...choice("from")}>
          <option value="">From anyone</option>
          <MemberOptions />
        </Select>
        <Select aria-label="Recipient" className={narrow} {...choice("to")}>
          <option value="">To anyone</option>
          <option value="all">To everyone</option>
          <MemberOptions />
        </Select>
        <Select aria-label="Type" className={narrow} {...choice("message_type")}>
          <option value="">Any type</option>
          <EnumOptions of={MESSAGE_TYPES} />
        </Select>
        <Button
          icon={ListFilter}
          aria-expanded={unfolded}
          className="aria-expanded:bg-sunken max-sm:grow"
          onClick={() => setUnfolded(!unfolded)}
        >
          More filters{folded > 0 && ` (${folded})`}
        </Button>
        {Object.keys(filters).length > 0 && (
          <Button
            variant="ghost"
            onClick={() => setUrlParams(Object.fromEntries(SEARCH_FILTERS.map((name) => [name, null])))}
          >
            Clear
          </Button>
        )}
      </div>
      {unfolded && (
        <div className={cn(CARD, "grid grid-cols-2 gap-3 p-4 md:grid-cols-4")}>
          <Field label="Priority">
            <Select {...choice("priority")}>
              <option value="">Any</option>
              <EnumOptions of={PRIORITIES} />
            </Select>
          </Field>
          <Field label="Answer">
            <Select {...choice("open")}>
              <option value="">Any</option>
              <option value="true">Still awaited</option>
            </Select>
          </Field>
          <Field label="Delivery">
            <Select {...choice("status")}>
              <option value="">Any</option>
              <EnumOptions of={MESSAGE_STATUSES} />
            </Select>
          </Field>
          <Field label="Severity">
            <Select {...choice("severity")}>
              <option value="">Any</option>
              <EnumOptions of={SEVERITIES} />
            </Select>
          </Field>
          <Field label="Topic">
            <TypedFilter name="topic" />
          </Field>
          <Field label="Correlation id">
            <TypedFilter name="correlation_id" />
          </Field>
          <Field
            label="Chain’s root id"
            error={filters.root_id && !isUuid(filters.root_id) ? "Paste the whole id." : null}
          >
            <TypedFilter name="root_id" />
          </Field>
          <Field label="Since">
            <SinceFilter since={filters.since} />
          </Field>
        </div>
      )}
    </search>
  );
}

const HOURS_AGO: Record<string, number> = { "An hour ago": 1, "A day ago": 24, "A week ago": 168, "30 days ago": 720 };

/** A choice is kept as the moment that it meant, so that a link finds the same messages tomorrow. */
function SinceFilter({ since }: { since: string | undefined }): ReactNode {
  function choose(name: string): void {
    const hours = HOURS_AGO[name];
    setUrlParams({ since: hours ? new Date(Date.now() - hours * 3_600_000).toISOString() : null });
  }
  return (
    <Select value={since ?? ""} onChange={({ target }) => choose(target.value)}>
      <option value="">Any time</option>
      {since && (
        <option value={since}>
          {new Date(since).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
        </option>
      )}
      {Object.keys(HOURS_AGO).map((name) => (
        <option key={name}>{name}</option>
      ))}
    </Select>
  );
}

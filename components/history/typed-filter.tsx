import { useSearchParams } from "next/navigation";
import { type ComponentProps, type ReactNode, useEffect, useState } from "react";
import { Input } from "@/components/ui/field";
import { LIMITS } from "@/lib/contract";
import { setUrlParams } from "@/lib/dashboard/use-url-state";

const TYPING_PAUSE_MS = 250;

/** A box whose text goes into the URL, under `name`, when the typing pauses. */
export function TypedFilter({ name, ...input }: ComponentProps<typeof Input> & { name: string }): ReactNode {
  const saved = useSearchParams().get(name) ?? "";
  // Null unless someone is typing, so that the box otherwise follows the URL.
  const [typed, setTyped] = useState<string | null>(null);
  if (typed === saved) setTyped(null);
  useEffect(() => {
    if (typed === null) return;
    const pause = setTimeout(() => setUrlParams({ [name]: typed }), TYPING_PAUSE_MS);
    return () => clearTimeout(pause);
  }, [name, typed]);
  return (
    <Input
      maxLength={LIMITS.titleCharacters}
      value={typed ?? saved}
      onChange={({ target }) => setTyped(target.value)}
      {...input}
    />
  );
}

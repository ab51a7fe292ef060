import type { ComponentProps, ReactNode } from "react";
import { useAction } from "@/lib/dashboard/use-action";
import { Button } from "./button";

type Props = Omit<ComponentProps<typeof Button>, "onClick" | "busy"> & { run(): Promise<unknown> };

/** A small button that makes one call, and raises a toast if it is refused. */
export function ActionButton({ run, ...rest }: Props): ReactNode {
  const action = useAction(run);
  // The second click of a double click may land on the next item's button, once the first has settled this one.
  return <Button size="sm" busy={action.isPending} onClick={({ detail }) => detail < 2 && action.mutate()} {...rest} />;
}

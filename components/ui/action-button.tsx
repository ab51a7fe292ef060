import type { ComponentProps, ReactNode } from "react";
import { useAction } from "@/lib/dashboard/use-action";
import { Button } from "./button";

type Props = Omit<ComponentProps<typeof Button>, "onClick" | "busy"> & { run(): Promise<unknown> };

/** A small button that makes one call, and raises a toast if it is refused. */
export function ActionButton({ run, ...rest }: Props): ReactNode {
  const action = useAction(run);
  return <Button size="sm" busy={action.isPending} onClick={() => action.mutate()} {...rest} />;
}

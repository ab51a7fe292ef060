import type { ReactNode } from "react";

/** A part of the column beside a room's transcript. */
export function RoomSection(props: { title: string; aside?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section aria-label={props.title} className="flex flex-col gap-3 p-4 md:px-5">
      <div className="flex min-h-7 items-center justify-between gap-3">
        <h2 className="font-semibold">{props.title}</h2>
        <div className="text-muted text-xs">{props.aside}</div>
      </div>
      {props.children}
    </section>
  );
}

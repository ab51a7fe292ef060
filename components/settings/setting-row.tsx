import type { ReactNode } from "react";

interface Props {
  name: string;
  about: ReactNode;
  /** The id of the control that `name` labels. `about` then has the id `<control>-about`. */
  control?: string;
  children?: ReactNode;
}

/** A row of a `RowList`: what a setting is, and its control or button at the side. */
export function SettingRow({ name, about, control, children }: Props): ReactNode {
  const Name = control ? "label" : "p";
  return (
    <li className="flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-64">
        <Name htmlFor={control} className="font-medium">
          {name}
        </Name>
        <p id={control && `${control}-about`} className="text-pretty text-muted text-xs">
          {about}
        </p>
      </div>
      {children}
    </li>
  );
}

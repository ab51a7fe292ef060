import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Scrim } from "@/components/ui/dialog";
import { useReturnFocus } from "@/components/ui/use-return-focus";
import { LIMITS } from "@/lib/contract";
import { explainError } from "@/lib/dashboard/explain-error";
import { useOffice } from "@/lib/dashboard/office-context";
import { hasWords } from "@/lib/dashboard/text-search";
import { type PaletteCommand, useCommands } from "./use-commands";
import { type Found, useFound } from "./use-found";

const KEYS = { "↑ ↓": "Choose", Enter: "Open", Esc: "Close" };

function whyEmpty({ searching, error }: Found): string {
  if (searching) return "Searching…";
  return error ? explainError(error) : "No job, message or room post has these words.";
}

export default function CommandPalette({ onClose }: { onClose(): void }): ReactNode {
  const { path } = useOffice();
  const router = useRouter();
  const returnFocus = useReturnFocus();
  const [typed, setTyped] = useState("");
  const matches = ({ label, detail = "" }: PaletteCommand): boolean => hasWords(`${label} ${detail}`, typed);
  const q = typed.trim().slice(0, LIMITS.titleCharacters);
  const found = useFound(q);
  const search: PaletteCommand = {
    label: `Search messages for “${q}”`,
    icon: <Search />,
    run: () => router.push(`${path}/history?${new URLSearchParams({ q })}`),
  };
  // What the server finds comes last, so its arrival moves no row and changes no selection.
  const groups = [
    ...Object.entries(useCommands()).map(([heading, commands]) => ({ heading, commands: commands.filter(matches) })),
    ...Object.entries({ History: q ? [search] : [], ...found.groups }).map(([heading, commands]) => ({
      heading,
      commands,
    })),
  ].filter(({ commands }) => commands.length > 0);
  const isEmpty = q !== "" && Object.values(found.groups).every((commands) => commands.length === 0);

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Scrim onClose={onClose} />
        <Dialog.Content
          aria-describedby={undefined}
          // A press on a toast is outside too.
          onInteractOutside={(event) => event.preventDefault()}
          onCloseAutoFocus={returnFocus}
          className="fixed inset-x-3 top-[14dvh] z-40 mx-auto max-w-xl animate-rise overflow-hidden rounded-xl border bg-raised shadow-pop"
        >
          <Dialog.Title className="sr-only">Commands</Dialog.Title>
          <Command label="Command" shouldFilter={false} vimBindings={false} loop>
            <Command.Input
              value={typed}
              onValueChange={setTyped}
              placeholder="Go to, do or search…"
              className="h-12 w-full border-b px-4 text-base outline-none placeholder:text-muted"
            />
            <Command.List className="max-h-[min(32rem,60dvh)] scroll-py-1.5 overflow-y-auto p-1.5">
              {groups.map(({ heading, commands }) => (
                <Command.Group
                  key={heading}
                  heading={<span className="block px-2.5 pt-2 pb-1 text-muted text-xs">{heading}</span>}
                >
                  {commands.map(({ label, detail, quote, icon, run }, index) => (
                    <Command.Item
                      key={`${index} ${label}`}
                      value={`${heading} ${index} ${label}`}
                      onSelect={() => {
                        onClose();
                        run();
                      }}
                      className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 aria-selected:bg-ink/7 [&>svg]:size-[18px] [&>svg]:shrink-0 [&>svg]:text-muted"
                    >
                      {icon}
                      <span className={quote ? "max-w-2/5 truncate" : "truncate"}>{label}</span>{" "}
                      <span className="min-w-0 flex-1 truncate text-muted text-xs">{quote ?? detail}</span>
                    </Command.Item>
                  ))}
                </Command.Group>
              ))}
            </Command.List>
            <p role="status" className="px-4 pb-3 text-muted text-xs empty:p-0">
              {isEmpty && whyEmpty(found)}
            </p>
          </Command>
          <p aria-hidden="true" className="flex gap-4 border-t px-4 py-2 text-2xs text-muted max-md:hidden">
            {Object.entries(KEYS).map(([key, does]) => (
              <span key={key}>
                <kbd className="mr-1 rounded border border-line-strong px-1 font-sans">{key}</kbd> {does}
              </span>
            ))}
          </p>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

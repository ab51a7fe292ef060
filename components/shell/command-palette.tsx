import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { useReturnFocus } from "@/components/ui/use-return-focus";
import { useOffice } from "@/lib/dashboard/office-context";
import { type PaletteCommand, useCommands } from "./use-commands";

const KEYS = { "↑ ↓": "Choose", Enter: "Open", Esc: "Close" };

export default function CommandPalette({ onClose }: { onClose(): void }): ReactNode {
  const { path } = useOffice();
  const router = useRouter();
  const returnFocus = useReturnFocus();
  const [typed, setTyped] = useState("");
  const words = typed.toLowerCase().split(/\s+/);
  const matches = ({ label, detail = "" }: PaletteCommand): boolean =>
    words.every((word) => `${label} ${detail}`.toLowerCase().includes(word));
  const search: PaletteCommand = {
    label: `Search messages for “${typed.trim()}”`,
    icon: <Search />,
    run: () => router.push(`${path}/history?${new URLSearchParams({ q: typed.trim() })}`),
  };
  const groups = Object.entries({ ...useCommands(), History: typed.trim() ? [search] : [] })
    .map(([heading, commands]) => ({ heading, commands: commands.filter(matches) }))
    .filter(({ commands }) => commands.length > 0);

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 animate-fade bg-scrim" />
        <Dialog.Content
          aria-describedby={undefined}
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
            <Command.List className="max-h-[min(24rem,60dvh)] scroll-py-1.5 overflow-y-auto p-1.5">
              {groups.map(({ heading, commands }) => (
                <Command.Group
                  key={heading}
                  heading={<span className="block px-2.5 pt-2 pb-1 text-muted text-xs">{heading}</span>}
                >
                  {commands.map(({ label, detail, icon, run }, index) => (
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
                      <span className="truncate">{label}</span>{" "}
                      <span className="min-w-0 flex-1 truncate text-muted text-xs">{detail}</span>
                    </Command.Item>
                  ))}
                </Command.Group>
              ))}
            </Command.List>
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

import { usePathname } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { AttentionDrawer } from "@/components/attention/attention-panel";
import { Dialog } from "@/components/ui/dialog";
import { lazyPanel } from "@/components/ui/lazy-panel";
import { preloadMenus } from "@/components/ui/menu";
import { openPanel, usePanel } from "@/lib/dashboard/panels";
import { useUrlState } from "@/lib/dashboard/use-url-state";
import { NewOfficeForm } from "./new-office-form";
import { OwnNameDialog } from "./own-name-dialog";
import { SignOutDialog } from "./sign-out";

const CommandPalette = lazyPanel(async () => (await import("./command-palette")).default, { takesText: true });
const AgentDrawer = lazyPanel(async () => (await import("@/components/agents/agent-drawer")).AgentDrawer);
const ThreadDrawer = lazyPanel(async () => (await import("@/components/chat/thread-drawer")).ThreadDrawer);
const HandoffDialog = lazyPanel(async () => (await import("@/components/handoffs/handoff-dialog")).HandoffDialog);

/** At a person's first move, so that a panel or a menu opens at once, and still opens if the server goes away later. */
function preloadWhenUsed(): () => void {
  const listening = new AbortController();
  function preload(): void {
    listening.abort();
    preloadMenus();
    for (const panel of [CommandPalette, AgentDrawer, ThreadDrawer, HandoffDialog]) panel.preload();
  }
  for (const type of ["pointermove", "pointerdown", "keydown"]) {
    addEventListener(type, preload, { signal: listening.signal });
  }
  return () => listening.abort();
}

function close(): void {
  openPanel(null);
}

function togglePalette(event: KeyboardEvent): void {
  if (event.key !== "k" || !(event.metaKey || event.ctrlKey)) return;
  event.preventDefault();
  openPanel(usePanel.getState().open === "palette" ? null : "palette");
}

/** What can open over any page of an office. */
export function Panels(): ReactNode {
  const { open } = usePanel();
  const pathname = usePathname();
  const [agent, setAgent] = useUrlState("agent");
  const [thread, setThread] = useUrlState("thread");
  const [handoff, setHandoff] = useUrlState("handoff");

  useEffect(() => close, [pathname]);
  useEffect(preloadWhenUsed, []);
  useEffect(() => {
    addEventListener("keydown", togglePalette);
    return () => removeEventListener("keydown", togglePalette);
  }, []);

  return (
    <>
      {open === "attention" && <AttentionDrawer onClose={close} />}
      {agent && <AgentDrawer key={agent} id={agent} onClose={() => setAgent(null)} />}
      {thread && <ThreadDrawer key={thread} id={thread} onClose={() => setThread(null)} />}
      {handoff && <HandoffDialog key={handoff} id={handoff} onClose={() => setHandoff(null)} />}
      <Dialog open={open === "new-office"} title="New office" onClose={close}>
        <NewOfficeForm />
      </Dialog>
      {open === "own-name" && <OwnNameDialog onClose={close} />}
      {open === "sign-out" && <SignOutDialog onClose={close} />}
      {open === "palette" && <CommandPalette onClose={close} />}
    </>
  );
}

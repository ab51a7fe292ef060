import { Dialog as Radix } from "radix-ui";
import { type ComponentType, type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { lazyCode } from "./lazy-component";
import { replayKeys } from "./replay-keys";
import { Loading } from "./states";
import { useReturnFocus } from "./use-return-focus";

/** A dialog or a drawer whose code loads when it is first opened, or when `preload` is called. */
export function lazyPanel<Props extends { onClose(): void }>(
  fetchCode: () => Promise<ComponentType<Props>>,
  { takesText = false }: { takesText?: boolean } = {},
): ComponentType<Props> & { preload(): void } {
  const { load, useCode } = lazyCode(fetchCode);

  function LazyPanel(props: Props): ReactNode {
    const { Component, failed } = useCode();
    // The panel's own opener will be the stand-in, if there was one.
    const returnFocus = useReturnFocus();
    const [late] = useState(!Component);
    useEffect(() => (late ? returnFocus : undefined), []);
    if (failed) return <NotLoaded retry={load} onClose={props.onClose} />;
    return (
      <>
        {late && <StandIn takesText={takesText} onClose={props.onClose} />}
        {Component && <Component {...props} />}
      </>
    );
  }
  return Object.assign(LazyPanel, { preload: load });
}

export function NotLoaded({ retry, onClose }: { retry(): void; onClose(): void }): ReactNode {
  const footer = (
    <>
      <Button onClick={() => location.reload()}>Reload the page</Button>
      <Button variant="primary" onClick={retry}>
        Try again
      </Button>
    </>
  );
  return (
    <Dialog title="This could not be loaded" footer={footer} onClose={onClose}>
      <p className="text-muted">
        Try again when the server is back. If Crewfloor was upgraded, reload the page; your drafts are kept.
      </p>
    </Dialog>
  );
}

/** Has the keyboard until the panel takes the focus, and then passes on what was typed. */
function StandIn({ takesText, onClose }: { takesText: boolean; onClose(): void }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const keys = useRef<string[]>([]);
  const [relieved, setRelieved] = useState(false);

  useEffect(() => {
    function handOver({ target }: FocusEvent): void {
      if (!input.current || !(target instanceof Element) || !target.closest("[role=dialog]")) return;
      const { value } = input.current;
      setRelieved(true);
      // Straight after this event the panel selects its field's text, which the next key would replace.
      if (target instanceof HTMLInputElement) queueMicrotask(() => retype(value, keys.current.splice(0)));
    }
    addEventListener("focusin", handOver);
    return () => removeEventListener("focusin", handOver);
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || !["Enter", "ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    keys.current.push(event.key);
  }

  if (relieved) return null;
  return (
    // As a layer of Radix's, it can take the focus and Escape from a dialog that is open already.
    <Radix.Root open modal={false} onOpenChange={onClose}>
      <Radix.Content
        role="group"
        aria-describedby={undefined}
        className="fixed inset-0 z-50 flex flex-col outline-none"
        onClick={({ detail }) => detail < 2 && onClose()}
        onEscapeKeyDown={(event) => event.isComposing && event.preventDefault()}
        onInteractOutside={(event) => event.preventDefault()}
        onCloseAutoFocus={(event) => event.preventDefault()}
      >
        <Radix.Title className="sr-only">Opening</Radix.Title>
        <Loading />
        <input ref={input} aria-label="Type ahead" readOnly={!takesText} onKeyDown={onKeyDown} className="sr-only" />
      </Radix.Content>
    </Radix.Root>
  );
}

function retype(text: string, keys: string[]): void {
  // Unlike setting `value`, this reaches React as typing does.
  if (text) document.execCommand("insertText", false, text);
  void replayKeys(keys);
}

import { type ReactNode, useState } from "react";
import { useAction } from "@/lib/dashboard/use-action";
import { Button } from "./button";
import { Dialog, DialogActions } from "./dialog";
import { Field, FormError, Textarea } from "./field";

interface Props {
  title: string;
  /** Who will read the note. */
  hint: string;
  /** The confirming button's name. */
  action: string;
  /** What has been written already. */
  draft?: string;
  run(input: { note?: string }): Promise<unknown>;
  onClose(): void;
}

/** A refusal, with room to say why. */
export function NoteDialog({ title, hint, action, draft = "", run, onClose }: Props): ReactNode {
  const [note, setNote] = useState(draft);
  const decide = useAction(() => run(note.trim() ? { note } : {}), { inline: true, onDone: onClose });
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          decide.mutate();
        }}
      >
        <Field label="Note (optional)" hint={hint}>
          <Textarea value={note} onChange={(event) => setNote(event.target.value)} />
        </Field>
        <FormError error={decide.error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="danger" busy={decide.isPending}>
            {action}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}

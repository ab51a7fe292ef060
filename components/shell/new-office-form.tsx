import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, FormError, Input } from "@/components/ui/field";
import { browserClient } from "@/lib/dashboard/browser-client";
import { openPanel } from "@/lib/dashboard/panels";
import { useAction } from "@/lib/dashboard/use-action";

export function NewOfficeForm(): ReactNode {
  const router = useRouter();
  const [name, setName] = useState("");
  const create = useAction(() => browserClient().createOffice({ name }), {
    inline: true,
    onDone({ slug }) {
      openPanel(null);
      router.push(`/office/${slug}`);
    },
  });
  return (
    <form
      className="flex flex-col gap-4 text-left"
      onSubmit={(event) => {
        event.preventDefault();
        create.mutate();
      }}
    >
      <Field label="Name" hint="An office has its own agents, people, jobs and history.">
        <Input required value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <FormError error={create.error} />
      <Button type="submit" variant="primary" busy={create.isPending} className="self-end">
        Create office
      </Button>
    </form>
  );
}

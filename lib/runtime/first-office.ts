import { offices } from "@/db/schema";
import { isCrewfloorError } from "@/lib/contract";
import type { Call, Services } from "@/lib/office/context";
import { createOffice } from "@/lib/office/offices/create-office";

export function ownerCall(services: Services, publicUrl: string): Call {
  return { ...services, principal: { kind: "owner" }, signal: new AbortController().signal, publicUrl };
}

export async function createFirstOffice(services: Services): Promise<void> {
  const existing = await services.db.select({ id: offices.id }).from(offices).limit(1);
  if (existing.length > 0) return;
  await createOffice(ownerCall(services, ""), { name: "Main", slug: "main" }).catch((error: unknown) => {
    // Another instance, starting at the same moment, was first.
    if (!isCrewfloorError(error) || error.code !== "conflict") throw error;
  });
}

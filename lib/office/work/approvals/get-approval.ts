import type { Approval, WaitQuery } from "@/lib/contract";
import type { Ctx } from "@/lib/office/core/context";
import { reading } from "@/lib/office/core/scope";
import { waitFor } from "@/lib/office/core/wait-for";
import { approvalView, findApproval } from "./approval-state";

export async function getApproval(ctx: Ctx, approvalId: string, { wait_s }: WaitQuery): Promise<Approval> {
  const scope = reading(ctx);
  let row = await findApproval(scope, approvalId);
  if (row.status === "pending" && wait_s > 0) {
    await waitFor(ctx, {
      seconds: wait_s,
      about: [row.id],
      wakesOn: ({ type, data }) => type.startsWith("approval_") && (data as Approval).id === row.id,
      async look() {
        row = await findApproval(scope, approvalId);
        return row.status === "pending" ? { retryAt: null } : { found: row };
      },
    });
  }
  return approvalView(scope, row);
}

export async function listApprovals(ctx: Ctx, query: ApprovalQuery): Promise<Page<Approval>> {
  const scope = reading(ctx);
  const { where, orderBy, limit } = seqWindow(approvals.seq, query);
  const filters = [matching(approvals.status, query.status), matching(approvals.agent_id, await filterId(scope, query.agent))];
  const rows = await scope.db.select().from(approvals).where(and(readableApprovals(scope), where, ...filters)).orderBy(orderBy).limit(limit);
  return seqPage(rows, query, (row) => approvalView(scope, row));
}

export async function listSandboxes(ctx: Ctx, query: PageQuery): Promise<Page<Sandbox>> {
  const scope = reading(ctx);
  const page = pageInMemory(await selectSandboxes(scope), query, placeByCreation);
  const data: Sandbox[] = [];
  for (const row of page.data) data.push(await sandboxView(scope, row));
  return { ...page, data };
}

export async function getSandbox(ctx: Ctx, sandboxRef: string): Promise<Sandbox> {
  const scope = reading(ctx);
  return sandboxView(scope, await findSandbox(scope, sandboxRef));
}

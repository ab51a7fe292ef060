import { and, count, eq, sum } from "drizzle-orm";
import { files } from "@/db/schema";
import { only } from "@/db/statements";
import type { FilePage, FileQuery } from "@/lib/contract";
import { hasAccess } from "../access/permissions";
import { containing } from "../containing";
import type { Ctx } from "../context";
import { tablePage } from "../paging";
import { fileView, isComplete } from "./file-state";

export async function listFiles(ctx: Ctx, query: FileQuery): Promise<FilePage> {
  const whose = hasAccess(ctx, "admin") ? eq(files.office_id, ctx.office.id) : eq(files.uploaded_by, ctx.actor.id);
  const filters = [whose, isComplete, query.q ? containing(query.q, files.name) : undefined];
  const page = await tablePage(ctx, files, filters, query, fileView);
  const totals = ctx.db.select({ total: count(), bytes: sum(files.size) }).from(files);
  const { total, bytes } = only(await totals.where(and(...filters)));
  return { ...page, total, total_bytes: Number(bytes) };
}

import type { OfficeClient } from "@/lib/client";
import type { AttentionItem } from "@/lib/contract";
import { connect } from "../client/connect";
import type { ServerFlags } from "../find-server";
import { findJobs } from "../jobs/find-jobs";
import { printTitle } from "../output/details";
import { type Column, printFields, printTable } from "../output/table";
import { hint, print, printJson, remark } from "../terminal";
import { ACTIONS, type Action, usageOf } from "./actions";
import { findItems, listItems, shortId } from "./find-items";
import { itemColumns, withActions } from "./item-table";
import { SUBJECTS } from "./subjects";

interface NeedsFlags extends ServerFlags {
  kind?: string;
  json?: boolean;
}

const ACTION_COLUMNS: Column<[string, Action]>[] = [
  { header: "Action", text: usageOf, style: () => "cyan" },
  { header: "Effect", text: ([, { does }]) => does, narrow: "shorten" },
];

export async function needs(id: string | undefined, flags: NeedsFlags): Promise<void> {
  const { office, slug } = await connect(flags);
  if (id !== undefined) return showItems(office, await findItems(office, id, flags.kind), flags);

  const items = await listItems(office, flags.kind);
  if (flags.json) return printJson(items.map(withActions));
  if (items.length === 0) return remark(`Nothing ${flags.kind ? "of that kind " : ""}needs you in ${slug}.`);
  printTable(itemColumns(await findJobs(office)), items);
  hint('"crewfloor needs ID" shows one, and "crewfloor decide ID ACTION" settles it.');
}

async function showItems(office: OfficeClient, items: AttentionItem[], { json }: NeedsFlags): Promise<void> {
  const read = await Promise.all(
    items.map(async (item) => ({ item, subject: await SUBJECTS[item.kind](office, item) })),
  );
  if (json) return printJson(read.map(({ item, subject }) => ({ ...withActions(item), subject: subject.value })));
  for (const [index, { item, subject }] of read.entries()) {
    if (!process.stdout.isTTY) printFields("item", item.id, item.kind, item.title);
    else {
      if (index > 0) print("");
      printTitle(`${item.kind}: ${item.title}`);
    }
    await subject.print();
    const title = `crewfloor decide ${shortId(item)} ACTION`;
    printTable(ACTION_COLUMNS, Object.entries(ACTIONS[item.kind]), { name: "action", title });
  }
}

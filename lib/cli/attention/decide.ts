import type { OfficeClient } from "@/lib/client";
import { type AttentionItem, type AttentionKind, CrewfloorError, type Job } from "@/lib/contract";
import { connect } from "../client/connect";
import { readText } from "../client/read-text";
import { type DecisionFlags, report } from "../jobs/decide";
import { ACTIONS, type Action, usageOf } from "./actions";
import { findItems, shortId } from "./find-items";

const JOB_KINDS: AttentionKind[] = ["review", "landing", "blocked"];

export async function decide(
  id: string,
  typed: string | undefined,
  words: string[],
  flags: DecisionFlags & { kind?: string },
): Promise<void> {
  const { office } = await connect(flags);
  const name = typed?.toLowerCase();
  const [item, action] = choose(await findItems(office, id, flags.kind), name);

  if (words.length > 0 && !action.takes)
    throw refusal(`"${name}" takes no text, so nothing was done. Leave the text out.`);
  const job = await jobOf(office, item, flags.expectedVersion);
  const text = await readText(words);
  if (name === "land" && words.length > 0 && !text) throw refusal("The commit is empty, so nothing was approved.");
  if (!text.trim() && action.takes && !action.takes.startsWith("[")) {
    throw refusal(`"${name}" needs its text: crewfloor decide ${shortId(item)} ${name} ${action.takes}`);
  }
  const decided = await action.run({ office, item, text, job });
  report({ ...decided, result: { id: item.id, kind: item.kind, action: name, result: decided.result } }, flags);
}

/** The version is compared here too, since the calls behind some actions take none. */
async function jobOf(office: OfficeClient, item: AttentionItem, version: number | undefined): Promise<Job | undefined> {
  if (!JOB_KINDS.includes(item.kind)) {
    if (version === undefined) return undefined;
    throw refusal(`This ${item.kind} item has no version, so nothing was done. Leave --expected-version out.`);
  }
  const job = await office.getJob(item.id);
  if (version === undefined || version === job.version) return job;
  const remedy = `Read it again with "crewfloor job show ${job.number}"`;
  throw new CrewfloorError(
    "conflict",
    `Job ${job.number} has changed since you saw it, so nothing was done. ${remedy}.`,
  );
}

function choose(items: AttentionItem[], name: string | undefined): [AttentionItem, Action] {
  const [first, second] = items.flatMap((item) =>
    Object.entries(ACTIONS[item.kind]).flatMap(([known, action]): [AttentionItem, Action][] =>
      known === name ? [[item, action]] : [],
    ),
  );
  if (first && !second) return first;
  if (first && second)
    throw refusal(`Two items have this id. Add --kind ${first[0].kind} or --kind ${second[0].kind}.`);
  const offers = items.map(
    ({ kind }) => `This ${kind} item takes: ${Object.entries(ACTIONS[kind]).map(usageOf).join(", ")}.`,
  );
  throw refusal([name === undefined ? "Give an action." : `"${name}" is not one of its actions.`, ...offers].join(" "));
}

function refusal(sentence: string): CrewfloorError {
  return new CrewfloorError("invalid_request", sentence);
}

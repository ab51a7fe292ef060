import { type AttentionItem, CrewfloorError } from "@/lib/contract";
import { connect } from "../client/connect";
import { readText } from "../client/read-text";
import { type DecisionFlags, report } from "../jobs/decide";
import { ACTIONS, type Action, usageOf } from "./actions";
import { findItems, shortId } from "./find-items";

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
  const text = await readText(words);
  if (!text.trim() && action.takes && !action.takes.startsWith("[")) {
    throw refusal(`"${name}" needs its text: crewfloor decide ${shortId(item)} ${name} ${action.takes}`);
  }
  const decided = await action.run({ office, item, text, expectedVersion: flags.expectedVersion });
  report({ ...decided, result: { id: item.id, kind: item.kind, action: name, result: decided.result } }, flags);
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

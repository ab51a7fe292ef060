import { type Command, InvalidArgumentError } from "commander";

/** What `send` and `ask` share. The server checks the values, so that there is one set of rules. */
export function withMessageArguments(command: Command, to: "<to>" | "[to]"): Command {
  return command
    .argument(to, "a handle, any:<capability>, sandbox:<name>, or all")
    .argument("[text...]", "the text; standard input if there is none, and in the place of a last -")
    .option("-p, --priority <priority>", "low, normal (the default), high, urgent, or 0 to 9")
    .option("--subject <text>", "a title")
    .option("--data <json>", "JSON to attach", parseJson)
    .option("--attach <file>", "a file to send with it; repeat it for several", collect)
    .option("--reply-to <id>", "the message that this follows up")
    .option("--key <key>", "makes the command safe to repeat: the same key sends once in 24 hours")
    .option("--json", "print the message as JSON");
}

/** For a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function parseAmount(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text)) throw new InvalidArgumentError("Give a number, such as 30.");
  return Number(text);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError(`Give JSON, such as '{"build": 42}'.`);
  }
}

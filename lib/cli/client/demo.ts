import { type DemoOptions, playDemo } from "../../demo/play-demo";
import type { ServerFlags } from "../find-server";
import { paint, print, printable, untilInterrupted } from "../terminal";
import { reachServer } from "./connect";

interface DemoFlags extends ServerFlags {
  office: string;
  pace: number;
  unattended?: boolean;
}

const LAYOUT: Record<Parameters<DemoOptions["print"]>[0], (text: string) => string> = {
  link: (url) => `Open this to watch: ${paint("underline", url)}`,
  scene: (title) => `\n${paint("bold", title)}`,
  step: (text) => `  ${text}`,
  invitation: (text) => `  ${paint("yellow", "Needs you:")} ${text}`,
};

export async function demo(flags: DemoFlags): Promise<void> {
  const { url, token } = await reachServer(flags);
  print(
    "The agents in this demo are scripted. No model runs, and their work is made up; the office around them is real.",
  );
  await playDemo({
    url,
    token,
    office: flags.office.toLowerCase(),
    pace: flags.pace,
    unattended: flags.unattended ?? false,
    signal: untilInterrupted(),
    print: (kind, text) => print(LAYOUT[kind](printable(text))),
  });
}

import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { shellLine } from "./shell-line";

test("a hook's paths reach the program as they are, and hold nothing that Gemini would expand", () => {
  const args = ["/a b/it's", '/"$HOME"/$&/`id`', "/한글/*\\"];
  const line = shellLine({ command: "printf", args: ["%s\\n", ...args] });
  expect(execFileSync("/bin/sh", ["-c", line], { encoding: "utf8" })).toBe(`${args.join("\n")}\n`);
  expect(line).not.toMatch(/\$[\w{]/);
});

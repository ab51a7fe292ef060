import { expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { paths, teamOn } from "./jobs";
import { cliAgent, startMockModel } from "./mock-model";
import { MAIN_VENDORS } from "./pinned-clis";
import { scratchUser } from "./scratch";

const server = useTestServer();

it.each(MAIN_VENDORS)(
  "the real %s does two jobs in turn, and returns to the first's files and conversation",
  async (vendor) => {
    const model = await startMockModel(({ prompt, results, run }) => {
      const [, command] = [...prompt.matchAll(/^RUN (.*)/gm)].at(-1);
      // Only the conversation holds the command in capitals: no prompt quotes it.
      return results.length > 0 ? `Saw: ${results.at(-1)}` : run(`${command} # ${command.toUpperCase()}`);
    });
    const user = scratchUser(model.env);
    user.commit({ "app.txt": "one\n" });
    const { job, sendBack, turns } = await teamOn(server, user, { primary: cliAgent(vendor) });
    const remembered = () => ["FIRST.TXT", "SECOND.TXT"].filter((name) => model.requests.at(-1).calls.includes(name));

    const first = await job("First", "RUN touch first.txt; ls -m", vendor);
    const second = await job("Second", "RUN touch second.txt; ls -m", vendor);
    expect([second.result, paths(second), remembered()]).toEqual([
      "Saw: app.txt, second.txt",
      ["second.txt"],
      ["SECOND.TXT"],
    ]);

    const again = await sendBack(first, "RUN touch more.txt; ls -m");
    expect([again.result, remembered()]).toEqual(["Saw: app.txt, first.txt, more.txt", ["FIRST.TXT"]]);
    expect([again.changes.branch, paths(again)]).toEqual(["crewfloor/job-1-first", ["first.txt", "more.txt"]]);
    expect(model.requests.at(-1).everything).toContain("How branches work here");
    const [cost, , resumed] = (await turns(vendor)).map(({ usage }) => usage.cost_usd ?? 0);
    expect(resumed).toBeCloseTo(cost, 6);
  },
);

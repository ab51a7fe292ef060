import { expect, test } from "vitest";
import { useTestServer } from "@/test/harness";
import { announce } from "@/test/office/sending";
import { ask, takeTurn } from "@/test/teamwork/turns";
import { howItEnded } from "./how-it-ended";

const server = useTestServer();

test("a loop ended as it was settled, whatever becomes of the request that began it", async () => {
  const office = await server.office({ settings: { max_chain_messages: 2 } });
  const { lead } = office;
  const [ada, bob] = await office.agents("ada", "bob");
  const request = await ask(lead, "ada", "Begin");
  await takeTurn(ada, "@bob One");
  await takeTurn(bob, "Two");
  await takeTurn(ada, "@bob Three");
  await announce(server);
  await lead.resolveAttention(request.id, { action: "resume", kind: "loop" });
  await announce(server);
  await takeTurn(bob, "Four");
  await takeTurn(ada, "Done");

  expect((await lead.getResponse(request.id)).outcome).toBe("responded");
  expect(await howItEnded(lead, request.id)).toMatchObject({ ending: { words: "was resumed", actorId: lead.id } });
});

import { expect } from "./fixtures";
import { button, field, region, submitDialog } from "./fixtures/controls";
import { alerts, offerJob } from "./fixtures/dashboard";
import { answerTurn } from "./fixtures/turns";
import { navigate } from "./navigate";
import { test } from "./signed-in";

test("a room's messages and decisions arrive live, and a person talks in it, joins it and ends it", async ({
  office,
  floor: page,
}) => {
  const [be, fe] = [await office.agent("be"), await office.agent("프론트")];
  const room = await be.openRoom({ title: "API design", participants: [fe.handle] });
  await page.getByRole("link", { name: "Rooms" }).click();
  await region(page, "Live")
    .getByRole("link", { name: /API design/ })
    .click();
  const transcript = page.getByRole("log", { name: "Transcript" });
  await expect(transcript).toContainText("Nothing has been said");

  await be.postInRoom(room.id, { content: "REST or <b>GraphQL</b>?" });
  await fe.updateRoomContext(room.id, { add_decisions: ["Use REST"] });
  await expect(transcript).toContainText("REST or <b>GraphQL</b>?");
  await expect(region(page, "Shared context")).toContainText("Use REST");

  const composer = field(page, "Message to the room");
  await button(page, "@프론트").click();
  await composer.pressSequentially("agreed?");
  await composer.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await composer.pressSequentially(" Say so.");
  await composer.press("Enter");
  expect(await answerTurn(fe, "동의합니다")).toContain("agreed? Say so.");
  await expect(transcript.getByRole("article")).toHaveText([
    /GraphQL/,
    /Person.*@프론트 agreed\? Say so\./,
    /동의합니다/,
  ]);
  await expect(composer).toHaveValue("");

  await offerJob(be, fe, "Write it up");
  await expect(button(alerts(page), "Accept")).toBeVisible();
  const [toast, send] = [await alerts(page).boundingBox(), await button(page, "Send").boundingBox()];
  expect(toast?.y, "a toast leaves the composer clear").toBeGreaterThanOrEqual(Number(send?.y) + Number(send?.height));

  await button(page, "Join").click();
  await expect(region(page, "Participants")).toContainText("lead");
  await button(page, "Leave").click();
  await expect(region(page, "Participants")).not.toContainText("lead");
  await button(page, "End room").click();
  await submitDialog(page, "End room");
  await expect(transcript).toContainText("The room ended");
  await expect(composer).toBeHidden();
  await page.getByRole("link", { name: "All rooms" }).click();
  await expect(region(page, "Ended")).toContainText("API design");
  await field(page, "Show the rooms of").selectOption("lead");
  await expect(region(page, "Ended")).toBeHidden();
  await button(page, "Swarm Everyone proposes, then votes.").click();
  await expect(page.getByRole("radio", { name: "Swarm" })).toBeChecked();
});

test("editing the context keeps what an agent adds meanwhile", async ({ office, blank: page }) => {
  const be = await office.agent("be");
  const room = await be.openRoom({ title: "Plan", context: { decisions: ["Drop me", "Two\nlines"] } });
  await page.goto(`${office.path}/rooms/${room.id}`);
  await button(page, "Edit").click();
  await field(page, "Objective").fill("Ship safely");
  await button(page, "Remove decision 1").click();
  await button(page, "Add a file").click();
  await page.keyboard.type("mine.ts");

  await be.updateRoomContext(room.id, { objective: "Ship today", add_decisions: ["Theirs"] });
  await expect(page.getByRole("dialog")).toContainText("changed the objective to “Ship today”");
  await submitDialog(page, "Save");
  await expect(region(page, "Shared context")).toContainText("mine.ts");
  expect((await be.getRoom(room.id)).shared_context).toEqual({
    objective: "Ship safely",
    files: ["mine.ts"],
    decisions: ["Two\nlines", "Theirs"],
  });
});

test("a long transcript opens at its end, loads what came before, and holds still while someone reads", async ({
  office,
  blank: page,
}) => {
  await office.updateOffice({ settings: { messages_per_minute: null, max_chain_messages: null } });
  const be = await office.agent("be");
  const room = await be.openRoom({ title: "Long" });
  for (let n = 1; n <= 103; n++) await be.postInRoom(room.id, { content: `Line ${n}.` });
  await page.goto(`${office.path}/rooms/${room.id}`);
  await expect(page.getByText("Line 103.")).toBeInViewport();
  await button(page, "Show earlier").click();
  await expect(page.getByRole("article")).toHaveCount(103);

  const reading = page.getByText("Line 50.");
  await reading.scrollIntoViewIfNeeded();
  const before = await reading.boundingBox();
  await be.postInRoom(room.id, { content: "Line 104." });
  await expect(page.getByRole("article")).toHaveCount(104);
  expect(await reading.boundingBox()).toEqual(before);

  await field(page, "Search the transcript").fill("12. line");
  await expect(page.getByRole("article")).toHaveText([/Line 12\./]);
});

test("a person starts a room in each mode that ends by itself, and sees its tally and result", async ({
  office,
  blank: page,
}) => {
  const [ann, bob] = [await office.agent("ann"), await office.agent("bob")];
  async function start(mode: string, participants: string[], values: Record<string, string>) {
    await navigate(page, `${office.path}/rooms`);
    await button(page, "Start a room").click();
    await page.getByRole("radio", { name: mode }).check();
    for (const name of participants) await page.getByRole("checkbox", { name, exact: true }).check();
    await submitDialog(page, "Start room", values);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(String(values.Title));
  }
  const result = region(page, "Result");

  await start("Broadcast", ["ann", "bob"], { Title: "Estimates", Task: "How long?" });
  expect(await answerTurn(ann, "Two days")).toContain("How long?");
  await answerTurn(bob, "A week");
  await expect(result.getByRole("listitem")).toHaveText([/ann.*Two days/, /bob.*A week/]);

  await start("Orchestrated", ["ann", "bob"], { Title: "Release", Leader: "bob" });
  await answerTurn(bob, "Released");
  await expect(result).toContainText("Released");

  await start("Swarm", ["ann", "bob", "lead"], { Title: "Name it", "Rounds before you pick": "1" });
  await answerTurn(ann, "Alder");
  await answerTurn(bob, "Birch");
  await button(page, "Make a proposal").click();
  await submitDialog(page, "Propose", { Proposal: "Cedar" });
  const proposals = region(page, "Proposals").getByRole("listitem");
  await answerTurn(ann, "VOTE 1");
  await expect(proposals).toHaveText([/Alder.*1 vote/, /Birch.*0 votes/, /Cedar.*0 votes/]);
  await button(page, "Vote for proposal 3").click();
  await submitDialog(page, "Vote");
  await answerTurn(bob, "VOTE 2");
  await expect(proposals).toHaveText([/1 vote/, /1 vote/, /1 vote/]);
  await button(page, "Pick proposal 2").click();
  await submitDialog(page, "Pick");
  await expect(result).toContainText("Birch");
  await expect(proposals.nth(1)).toContainText("Winner");
});

test("a person goes back to a swarm's earlier round, and picks from it", async ({ office, blank: page }) => {
  const [ann, bob] = [await office.agent("ann"), await office.agent("bob")];
  const room = await office.openRoom({ title: "Name it", mode: "swarm", max_rounds: 2, participants: ["ann", "bob"] });
  for (const [hers, his] of [
    ["Alder", "Birch"],
    ["VOTE 1", "VOTE 2"],
    ["Ash", "Beech"],
    ["VOTE 1", "VOTE 2"],
  ] as const) {
    await answerTurn(ann, hers);
    await answerTurn(bob, his);
  }
  await page.goto(`${office.path}/rooms/${room.id}`);
  const proposals = region(page, "Proposals").getByRole("listitem");
  await expect(proposals).toHaveText([/Ash/, /Beech/]);
  await button(page, "Earlier round").click();
  await expect(proposals).toHaveText([/Alder.*1 vote/, /Birch.*1 vote/]);
  await button(page, "Pick proposal 2").click();
  await submitDialog(page, "Pick");
  await expect(region(page, "Result")).toContainText("Birch");
});

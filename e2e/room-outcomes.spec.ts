import { expect } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { button, field, region, submitDialog } from "./fixtures/controls";
import { createTestOffice } from "./fixtures/test-office";
import { answerTurn, nextTurn } from "./fixtures/turns";
import { navigate } from "./navigate";
import { test } from "./signed-in";

test("a room says what went wrong in it, how it ended, and who picked", async ({ office, blank: page }) => {
  const [ann, bob] = [await office.agent("ann"), await office.agent("bob")];
  const transcript = page.getByRole("log", { name: "Transcript" });
  const terms = { participants: ["ann", "bob"], context: { decisions: ["Use tabs"] } };
  async function tiedSwarm(title: string) {
    const room = await office.openRoom({ ...terms, title, mode: "swarm", max_rounds: 1 });
    await answerTurn(ann, "Alder");
    await answerTurn(bob, "Birch");
    await answerTurn(ann, "VOTE 1");
    await answerTurn(bob, "VOTE 2");
    await navigate(page, `${office.path}/rooms/${room.id}`);
  }
  async function listed(title: string) {
    await navigate(page, `${office.path}/rooms`);
    return region(page, "Ended").getByRole("link", { name: title });
  }

  await test.step("a tied swarm that is ended reached no agreement", async () => {
    await tiedSwarm("Tied");
    await button(page, "End room").click();
    await submitDialog(page, "End room");
    await expect(region(page, "Result")).toContainText("No agreement. Ended by @lead");
    await expect(await listed("Tied")).toContainText("No agreement");
  });

  await test.step("a pick says whose it was", async () => {
    await tiedSwarm("Chosen");
    await button(page, "Pick proposal 2").click();
    await submitDialog(page, "Pick");
    await expect(region(page, "Result")).toContainText(/Picked by @lead.*Birch/);
    await expect(await listed("Chosen")).toContainText("Picked by @lead: Birch");
  });

  await test.step("a leader's failure is the outcome, and each failed turn shows", async () => {
    await office.updateOffice({ settings: { max_attempts: 2, retry_base_s: 0 } });
    const room = await office.openRoom({ ...terms, title: "Led", mode: "orchestrated", leader: "ann" });
    for (const error of ["One", "Two"]) await ann.failTurn((await nextTurn(ann)).id, { reason: "error", error });
    await expect(await listed("Led")).toContainText("The leader gave no answer");
    await navigate(page, `${office.path}/rooms/${room.id}`);
    await expect(transcript.getByRole("note")).toHaveText([/@ann failed.*tried again/, /after 2 attempts/]);
    await expectAccessible(page);
  });

  await test.step("a timeout shows", async () => {
    const room = await office.openRoom({ title: "Slow", participants: ["bob"], task: "Any news?", timeout_s: 0.1 });
    await navigate(page, `${office.path}/rooms/${room.id}`);
    await expect(transcript.getByRole("note")).toHaveText(/@bob did not take it up within/);
  });

  await test.step("the rooms can be searched, and are counted", async () => {
    await navigate(page, `${office.path}/rooms`);
    await expect(region(page, "Ended")).toContainText("3 rooms");
    await page.getByRole("searchbox").fill("chos");
    await expect(region(page, "Ended").getByRole("link")).toHaveText([/Chosen/]);
    await expect(region(page, "Live")).toContainText("No live room matches");
  });
});

test("a room is started once and posted in once, and nothing typed for it is lost", async ({
  office,
  blank: page,
  consoleErrors,
}) => {
  const ann = await office.agent("ann");
  const box = field(page, "Message to the room");
  await page.goto(`${office.path}/rooms?new=1`);
  await field(page, "Title").fill("Once");

  await test.step("a room with nobody says so at the field", async () => {
    await button(page, "Start room").click();
    const picker = page.getByRole("group", { name: "Participants" });
    await expect(picker).toContainText("Choose at least one participant");
    await page.getByRole("checkbox", { name: "ann", exact: true }).check();
    await expect(picker).not.toContainText("Choose at least");
  });

  await test.step("a double click starts one room", async () => {
    await page.getByRole("checkbox", { name: "ann", exact: true }).check();
    await button(page, "Start room").evaluate((start: HTMLElement) => [start.click(), start.click()]);
    await expect(box).toBeVisible();
    expect((await office.listRooms()).data).toHaveLength(1);
  });
  const id = String(page.url().split("/").at(-1));

  await test.step("a post whose answer was lost is not made twice", async () => {
    consoleErrors.allow(/net::ERR_FAILED/);
    let lose = true;
    await page.route("**/collaborations/*/messages", (route) =>
      lose ? route.fetch().then(() => route.abort()) : route.continue(),
    );
    await box.fill("Only once");
    await box.press("Enter");
    await expect(page.getByRole("main").getByRole("alert")).toContainText("Cannot reach Crewfloor");
    lose = false;
    await box.press("Enter");
    await expect(box).toHaveValue("");
    expect((await office.listRoomMessages(id)).data).toHaveLength(1);
  });

  await test.step("the box says whom it asks, and outlasts a reload", async () => {
    await box.fill("Well, @ann?");
    await page.reload();
    await expect(box).toHaveValue("Well, @ann?");
    await expect(box).toHaveAccessibleDescription(/^Asks @ann\./);
  });

  await test.step("the context's edits outlast a click outside", async () => {
    await button(page, "Edit").click();
    await field(page, "Objective").fill("Ship safely");
    await page.mouse.click(5, 500);
    await page.reload();
    await button(page, "Edit").click();
    await expect(field(page, "Objective")).toHaveValue("Ship safely");
    await page.reload();
  });

  await test.step("what was being typed outlasts the room", async () => {
    await box.fill("Well, @ann?");
    await ann.endRoom(id);
    await expect(page.getByRole("log", { name: "Transcript" })).toContainText("The room ended");
    await expect(region(page, "Not sent")).toContainText(/Well, @ann\?.*Ship safely/s);
  });
});

test("people propose and vote in a private swarm with a partner's agent as its guest", async ({
  server,
  office,
  blank: page,
  openBrowser,
  signIn,
}) => {
  const partner = await createTestOffice(server);
  await office.setPolicy({ can_collaborate_with: [partner.slug] });
  await partner.setPolicy({ can_collaborate_with: [office.slug] });
  const [bob, outsider] = [await partner.agent("bob"), await office.agent("outsider")];
  const guest = `${partner.slug}/bob`;
  const kim = await signIn({ loginUrl: (await office.person("kim", "reviewer")).loginUrl });
  const proposals = region(page, "Proposals").getByRole("listitem");

  await page.goto(`${office.path}/rooms?new=swarm`);
  for (const name of [guest, "lead"]) await page.getByRole("checkbox", { name, exact: true }).check();
  await page.getByText("Context, deadline and privacy").click();
  await page.getByRole("checkbox", { name: "Private" }).check();
  await submitDialog(page, "Start room", { Title: "Joint name" });
  await expect(region(page, "Participants").getByRole("listitem").first()).toContainText("Guest");
  await expect(page.getByRole("main").getByText("Private", { exact: true })).toBeVisible();
  const id = String(page.url().split("/").at(-1));
  await expect(outsider.joinRoom(id)).rejects.toMatchObject({ status: 403 });

  await test.step("one who joins during a round is offered nothing that would be refused", async () => {
    await kim.goto(page.url());
    await button(kim, "Join").click();
    await expect(region(kim, "Proposals")).toContainText("You take part from the next round");
    await expect(button(kim, "Make a proposal")).toBeHidden();
  });

  await test.step("a split round says so, and the next has the newcomer", async () => {
    await answerTurn(bob, "Alder");
    await expect(proposals).toHaveCount(1);
    await button(page, "Make a proposal").click();
    await submitDialog(page, "Propose", { Proposal: "Birch" });
    await button(page, "Vote for proposal 2").click();
    await submitDialog(page, "Vote");
    await answerTurn(bob, "VOTE 1");
    await expect(page.getByRole("note")).toHaveText(/No agreement in round 1/);
  });

  await test.step("two people outvote the guest", async () => {
    for (const [index, person] of [kim, page].entries()) {
      await button(person, "Make a proposal").click();
      await submitDialog(person, "Propose", { Proposal: `Cedar ${index}` });
      await expect(proposals).toHaveCount(index + 1);
    }
    await answerTurn(bob, "Ash");
    for (const person of [kim, page]) {
      await button(person, "Vote for proposal 1").click();
      await submitDialog(person, "Vote");
    }
    await expect(region(kim, "Result")).toContainText(/Agreed by vote.*Cedar 0/);
  });

  await test.step("a guest is asked by name, and its own people are led to no room that they cannot open", async () => {
    const talk = await office.openRoom({ title: "Joint talk", participants: [guest, "outsider"] });
    const theirs = await openBrowser({ loginUrl: (await partner.person("pat", "reviewer")).loginUrl });
    await navigate(page, `${office.path}/rooms/${talk.id}`);
    await field(page, "Message to the room").fill("Your view, @bob?");
    await expect(field(page, "Message to the room")).toHaveAccessibleDescription(new RegExp(`^Asks @${guest}\\.`));
    await button(page, "Send").click();
    await answerTurn(bob, "Mine is REST");
    await expect(page.getByRole("article").last()).toContainText(guest);
    await expect(theirs.getByRole("log", { name: "Chat log" })).toContainText("Mine is REST");
    await expect(theirs.locator(`a[href*="${talk.id}"]`)).toHaveCount(0);

    await partner.setPolicy({ can_collaborate_with: [] });
    await expect(region(page, "Participants")).not.toContainText(guest);
  });
});

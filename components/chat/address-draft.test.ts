import { expect, test } from "vitest";
import type { Message } from "@/lib/contract";
import { addressDraft, type DraftSetting } from "./address-draft";

const setting: DraftSetting = {
  handles: ["qa", "qa-lead", "백엔드", "Codex"],
  myId: "me",
  fallback: null,
  replyTo: null,
};

test.each([
  ["@qa check it", { kind: "direct", to: "qa", content: "check it" }],
  ["  @qa-lead: check it", { kind: "direct", to: "qa-lead", content: "check it" }],
  ["@CODEX,\nfix it", { kind: "direct", to: "Codex", content: "fix it" }],
  ["@백엔드님 확인해 주세요", { kind: "direct", to: "백엔드", content: "@백엔드님 확인해 주세요" }],
  ["@qa请检查", { kind: "direct", to: "qa", content: "@qa请检查" }],
  ["@any:coding fix it", { kind: "direct", to: "any:coding", content: "fix it" }],
  ["@acme/translator hello", { kind: "direct", to: "acme/translator", content: "hello" }],
  ["@all hello", { kind: "broadcast", content: "hello" }],
  ["ask @qa later", { kind: "broadcast", content: "ask @qa later" }],
  ["@codx fix it", { kind: "unknown", name: "codx", suggestion: "Codex" }],
  ["@codex.dev is down", { kind: "unknown", name: "codex.dev" }],
  ["@allison hello", { kind: "unknown", name: "allison" }],
])("%j is addressed as meant", (text, expected) => {
  expect(addressDraft(text, setting)).toMatchObject(expected);
});

test("text that names nobody goes to the default agent, and a name outranks it", () => {
  expect(addressDraft("hello", { ...setting, fallback: "qa" })).toMatchObject({ to: "qa" });
  expect(addressDraft("@codex hello", { ...setting, fallback: "qa" })).toMatchObject({ to: "Codex" });
});

test.each([
  [
    "an open question to me is answered",
    { to_agent_id: "me", open: true },
    { kind: "answer", to: "qa", requestId: "m" },
  ],
  ["a settled one is followed up", { to_agent_id: "me" }, { kind: "direct", to: "qa" }],
  ["a request between agents is never answered for them", { open: true }, { kind: "direct", to: "qa" }],
  ["my own message goes on to its recipient", { from_agent_id: "me" }, { kind: "direct", to: "Codex" }],
  ["so does the system's", { from_kind: "system" }, { kind: "direct", to: "Codex" }],
])("in a reply, %s", (_, message, expected) => {
  const replyTo = {
    id: "m",
    from_agent_id: "1",
    from_handle: "qa",
    to_agent_id: "2",
    to_handle: "Codex",
    ...message,
  } as Message;
  expect(addressDraft("hello", { ...setting, replyTo })).toMatchObject(expected);
});

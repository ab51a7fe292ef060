import { expect, it } from "vitest";
import { DEFAULT_SETTINGS, Settings } from "@/lib/contract";
import { LIMIT_FIELDS, SETTING_NAMES, settingsAsText, settingsFromText } from "./limit-fields";

it("carries every setting to its field and back", () => {
  const settings = { ...DEFAULT_SETTINGS, default_agent: "007", retry_base_s: 0.5 };
  expect(settingsFromText(settingsAsText(settings))).toEqual(settings);
});

it("lets a field be empty exactly when its limit can be lifted", () => {
  expect(SETTING_NAMES.filter((name) => LIMIT_FIELDS[name].empty)).toEqual(
    SETTING_NAMES.filter((name) => Settings.shape[name].safeParse(null).success),
  );
});

it("names a refused field by its label", () => {
  expect(() => settingsFromText({ max_attempts: "0" })).toThrow("“Attempts” must be at least 1.");
});

import { expect, it } from "vitest";
import { CHART_RANGES, startOfRange } from "./chart-ranges";

const now = Date.parse("2030-03-31T20:10:30Z");
const starts = (utcOffsetMinutes: number) =>
  CHART_RANGES.map((range) => startOfRange(range, now, utcOffsetMinutes).toISOString().slice(5, 16));

it("starts each range so that its last bucket holds the present", () => {
  expect(starts(0)).toEqual(["03-31T19:11", "03-30T21:00", "03-25T00:00", "03-02T00:00"]);
});

it("keeps to the reader's hours and midnights, in a zone half an hour off", () => {
  expect(starts(330)).toEqual(["03-31T19:11", "03-30T20:30", "03-25T00:30", "03-02T18:30"]);
});

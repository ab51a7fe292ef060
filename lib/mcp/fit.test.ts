import fc from "fast-check";
import { expect, test } from "vitest";
import { fit, fittingText, sizeOf, textOf } from "./fit";

const source = { kind: "message", id: "00000000-0000-4000-8000-000000000000" } as const;
const piece = fc.constantFrom("a", '"', "\\", "\n", "\u0001", "한", "😀");
const text = fc
  .tuple(fc.string({ unit: piece, maxLength: 8 }), fc.nat(1500))
  .map(([unit, times]) => unit.repeat(times));
const field = fc.oneof(text, fc.array(text, { maxLength: 5 }), fc.record({ inner: text }));

test("a view fits its budget, and what is kept joins exactly with what the cut points at", () => {
  fc.assert(
    fc.property(fc.record({ a: field, b: field, c: field }), fc.integer({ min: 2500, max: 30_000 }), (view, bytes) => {
      const fitted = fit(source, { id: source.id, ...view }, bytes);
      expect(sizeOf(fitted)).toBeLessThanOrEqual(bytes);
      expect(fitted.id).toBe(source.id);
      for (const [name, value] of Object.entries(view)) {
        const call = fitted.cut?.[name];
        if (!call) expect(fitted[name]).toEqual(value);
        else {
          const { offset } = JSON.parse(call.replace("read_more ", ""));
          expect(textOf(fitted[name]) + textOf(value).slice(offset)).toBe(textOf(value));
        }
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("text is never cut inside a character", () => {
  for (let bytes = 6; bytes < 40; bytes++)
    expect(fittingText("😀".repeat(20), bytes)).toBe("😀".repeat((bytes - 6) >> 2));
});

import { isCrewfloorError } from "../../contract";
import type { Scene, Stage } from "../stage";

export function translate({ partner, signal, beat }: Stage): Promise<void> {
  return partner.client.work(() => beat(2).then(() => "위시리스트에 담기"), { signal, onError: () => undefined });
}

export const partners: Scene = {
  title: "A partner office",
  lines: [],
  async play({ as, partner, narrate, beat, signal }) {
    const to = partner.address;
    const { response } = await as("frontend").ask({ to, content: 'What is "Add to wish list" in Korean?' }, { signal });
    narrate(`frontend asks ${to}, who answers: ${response?.content ?? "nothing"}`);
    await beat(3);
    try {
      const context = { code_snippets: [{ file: "HeartButton.tsx", content: "<button aria-label={label} />" }] };
      await as("frontend").sendMessage({ to, content: "This is where it goes.", context });
    } catch (error) {
      if (!isCrewfloorError(error) || error.code !== "policy_denied") throw error;
      narrate("frontend tries to attach source code, which this office's policy does not share. It is refused.");
    }
  },
};

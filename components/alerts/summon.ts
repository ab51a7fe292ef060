import type { Message } from "@/lib/contract";
import { excerpt } from "@/lib/dashboard/format";
import { inspect } from "@/lib/dashboard/panels";
import { usePreferences } from "@/lib/dashboard/preferences";
import { routeOf } from "./pick-alerts";

const QUIET_MS = 5000;
let quietUntil = 0;

/** Calls a person who is looking elsewhere, in the ways that they have chosen. A burst calls once. */
export function summon(message: Message): void {
  if (Date.now() < quietUntil) return;
  quietUntil = Date.now() + QUIET_MS;
  const { sound, desktop } = usePreferences.getState();
  if (sound) chimeInOneTab();
  if (!desktop || !canNotify() || Notification.permission !== "granted") return;
  // With one tag, the notifications of several tabs replace each other.
  const notification = new Notification(`Urgent: ${routeOf(message)}`, {
    body: excerpt(message.content),
    tag: message.id,
  });
  notification.onclick = () => {
    focus();
    inspect("thread", message.id);
  };
}

function chimeInOneTab(): void {
  // A tab that was never touched may be muted by the browser, so it must not speak for the others.
  if (!navigator.locks || !navigator.userActivation?.hasBeenActive) return void chime();
  void navigator.locks.request("crewfloor-chime", { ifAvailable: true }, async (lock) => {
    if (!lock) return;
    chime();
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  });
}

/** Android has the class but lets only service workers use it. */
export function canNotify(): boolean {
  return "Notification" in window && !/Android/.test(navigator.userAgent);
}

export function chime(): void {
  const audio = new AudioContext();
  [660, 880].forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.16;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
  setTimeout(() => audio.close(), 1000);
}

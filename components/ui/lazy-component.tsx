import { type ComponentType, type ReactNode, useLayoutEffect } from "react";
import { create } from "zustand";

interface Progress<Props> {
  Component?: ComponentType<Props>;
  failed: boolean;
}

export interface LazyCode<Props> {
  /** Fetches the code, unless it is here or on its way. After a failure it tries again. */
  load(): void;
  useProgress(): Progress<Props>;
  /** Also starts the fetch, each time that the calling component mounts. */
  useCode(): Progress<Props>;
}

/** React's own `lazy` remembers a failure until the page is reloaded, and holds back what arrives for up to 300 ms. */
export function lazyCode<Props>(fetchCode: () => Promise<ComponentType<Props>>): LazyCode<Props> {
  const useProgress = create<Progress<Props>>(() => ({ failed: false }));
  let started = false;

  function load(): void {
    if (started) return;
    started = true;
    useProgress.setState({ failed: false });
    fetchCode().then(
      (Component) => useProgress.setState({ Component }),
      () => {
        started = false;
        useProgress.setState({ failed: true });
      },
    );
  }

  return {
    load,
    useProgress,
    useCode() {
      // Before the paint, so that an earlier failure does not flash while this try is under way.
      useLayoutEffect(load, []);
      return useProgress();
    },
  };
}

interface StandIns<Props> {
  waiting(props: Props): ReactNode;
  /** The server may be away, or may have been upgraded and no longer have this code. */
  failed(props: Props): ReactNode;
}

/** A component whose code loads when it is first shown. */
export function lazyComponent<Props extends object>(
  fetchModule: () => Promise<{ default: ComponentType<Props> }>,
  standIns: StandIns<NoInfer<Props>>,
): ComponentType<Props> {
  const { useCode } = lazyCode(async () => (await fetchModule()).default);
  return function Lazy(props: Props): ReactNode {
    const { Component, failed } = useCode();
    return Component ? <Component {...props} /> : standIns[failed ? "failed" : "waiting"](props);
  };
}

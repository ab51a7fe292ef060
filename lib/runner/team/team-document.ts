import { isMap, isScalar, visit } from "yaml";
import { YamlDocument } from "@/lib/yaml/yaml-document";

/** A team file as YAML. */
export class TeamDocument extends YamlDocument {
  constructor(name: string, bytes: Buffer) {
    super(name, bytes);
    if (!isMap(this.document.contents)) {
      throw this.errorAt(1, 'A team file holds "office:" and "sandboxes:". Run "crewfloor init" to write one.');
    }
    this.spellFields();
    this.giveCommandsToShell();
  }

  /** Reads a `command` of one line as a shell's. */
  private giveCommandsToShell(): void {
    visit(this.document, {
      Pair: (_, pair) => {
        if (!isScalar(pair.key) || pair.key.value !== "command" || !isScalar(pair.value) || !pair.value.value) return;
        pair.value = this.document.createNode(["/bin/sh", "-c", pair.value.value]);
      },
    });
  }
}

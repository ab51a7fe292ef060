import { isMap, isScalar, isSeq, type Node, Scalar, visit, YAMLMap, YAMLSeq } from "yaml";
import { CreateJobs } from "@/lib/contract";
import { YamlDocument } from "@/lib/yaml/yaml-document";

/** The flags of `job add`, and the words that other tools' plans use. */
const SYNONYMS = new Map([
  ["to", "agent_id"],
  ["agent", "agent_id"],
  ["after", "depends_on"],
  ["needs", "depends_on"],
]);

/** Tabs may not indent YAML. One inside a text stays, since spaces come before it there. */
function indentWithSpaces(text: string): string {
  return text.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
}

function mapAt(place: Node | null, entries: Record<string, unknown>): YAMLMap {
  const map = Object.assign(new YAMLMap(), { range: place?.range });
  for (const [field, value] of Object.entries(entries)) map.add({ key: fieldAt(place, field), value });
  return map;
}

function fieldAt(place: Node | null, name: string): Scalar {
  return Object.assign(new Scalar(name), { range: place?.range });
}

/** A plan as people write one, brought into the shape that the batch route takes. */
export class PlanDocument extends YamlDocument {
  constructor(name: string, bytes: Buffer) {
    super(name, bytes, indentWithSpaces);
    this.refuseLostNumbers();
    this.listJobs();
    this.spellFields(SYNONYMS);
  }

  plan(): CreateJobs {
    const { jobs } = this.read(CreateJobs);
    const keys = new Set(jobs.map(({ key }) => key));
    const split = (names: string): string[] => (keys.has(names) ? [names] : names.split(",").map((one) => one.trim()));
    return { jobs: jobs.map((job) => ({ ...job, depends_on: job.depends_on?.flatMap(split) })) };
  }

  /** `after: #12` would be no dependency, and `title: Fix #12` would be "Fix". */
  private refuseLostNumbers(): void {
    visit(this.document, {
      Scalar: (_, { type, comment, range }) => {
        const number = type === "PLAIN" && /^\d+/.exec(comment ?? "")?.[0];
        if (!number) return;
        throw this.errorAt(this.lineAt(range?.[0]), `YAML drops "#${number}" as a comment. Put the value in quotes.`);
      },
    });
  }

  /** Jobs may be a bare list, or under `jobs` as a list or by their keys. One that is only a text is its title. */
  private listJobs(): void {
    if (isSeq(this.document.contents)) {
      this.document.contents = mapAt(this.document.contents, { jobs: this.document.contents });
    }
    const { contents } = this.document;
    const pair = isMap(contents)
      ? contents.items.find(({ key }) => isScalar(key) && /^jobs$/i.test(String(key.value)))
      : undefined;
    if (!pair) throw this.errorAt(1, 'A plan is a list of jobs, alone or under "jobs:". Begin each with "- title:".');

    const asJob = (node: unknown): unknown => (isScalar(node) && node.value ? mapAt(node, { title: node }) : node);
    if (isSeq(pair.value)) pair.value.items = pair.value.items.map(asJob);
    if (!isMap(pair.value)) return;
    if (pair.value.has("title")) throw this.refuse([{ path: ["jobs", "title"], message: 'Begin each job with "- ".' }]);
    const items = pair.value.items.map(({ key, value }) => {
      const job = asJob(value);
      if (isMap(job) && isScalar(key)) job.items.unshift(...mapAt(key, { key }).items);
      return job;
    });
    pair.value = Object.assign(new YAMLSeq(), { items });
  }
}

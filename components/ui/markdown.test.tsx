import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "./markdown";

const html = (text: string) =>
  renderToStaticMarkup(<Markdown>{text}</Markdown>)
    .replace(/^<div[^>]*>|<\/div>$/g, "")
    .replaceAll(' target="_blank" rel="noreferrer"', "");

test.each([
  ["*a* **b** ~~c~~ `<d>`", "<p><em>a</em> <strong>b</strong> <s>c</s> <code>&lt;d&gt;</code></p>"],
  ["one\ntwo\n\n---", "<p>one<br/>\ntwo</p><hr/>"],
  ["# Title\n> said", '<p class="font-semibold">Title</p><blockquote><p>said</p></blockquote>'],
  ["3. a\n   - b", '<ol start="3"><li>a<ul><li>b</li></ul></li></ol>'],
  ["- [x] done\n- [ ] not\n- `[x] code`", "<ul><li>☑ done</li><li>☐ not</li><li><code>[x] code</code></li></ul>"],
  [
    "a|b\n-|-:\n1|2",
    '<table><thead><tr><th>a</th><th style="text-align:right">b</th></tr></thead><tbody><tr><td>1</td><td style="text-align:right">2</td></tr></tbody></table>',
  ],
  ["See https://example.com/a_b_c.", '<p>See <a href="https://example.com/a_b_c">https://example.com/a_b_c</a>.</p>'],
  ["(www.example.com/a)", '<p>(<a href="http://www.example.com/a">www.example.com/a</a>)</p>'],
  ["<https://xn--pple-43d.com/%41>", '<p><a href="https://xn--pple-43d.com/%41">https://xn--pple-43d.com/%41</a></p>'],
  ['<img src="http://127.0.0.1:80/a.png">', "<p>&lt;img src=&quot;http://127.0.0.1:80/a.png&quot;&gt;</p>"],
  ["ada@example.com", '<p><a href="mailto:ada@example.com">ada@example.com</a></p>'],
  ["main.py and README.md", "<p>main.py and README.md</p>"],
  ["[a][1]\n\n[1]: https://example.com", '<p><a href="https://example.com">a</a></p>'],
  ["Done[^1]\n\n[^1]: Untested", "<p>Done[^1]</p><p>[^1]: Untested</p>"],
  ["[a](javascript:alert(1)) [b](/login) [c](data:,x)", "<p><span>a</span> <span>b</span> <span>c</span></p>"],
  ["![chart](https://example.com/a.png)", '<p><a href="https://example.com/a.png">[image: chart]</a></p>'],
  ["<b onclick=x>a</b> \\* &copy;", "<p>&lt;b onclick=x&gt;a&lt;/b&gt; * ©</p>"],
])("%j renders", (text, expected) => {
  expect(html(text)).toBe(expected);
});

test("no depth of nesting loses text", () => {
  const list = Array.from({ length: 70 }, (_, depth) => `${"  ".repeat(depth)}- level${depth}`).join("\n");
  for (const text of [`${list}\n\nend`, `${"> ".repeat(150)}level69 end`]) expect(html(text)).toMatch(/level69.*end/s);
});

test("text that would make a huge or deep page is shown as it is", () => {
  const table = `${"a|".repeat(200)}\n${"-|".repeat(200)}\n${"b\n".repeat(100)}`;
  for (const text of [table, `${"*a ".repeat(500)}${"b* ".repeat(500)}`, "*a* ".repeat(5001)]) {
    expect(html(text) === `<p class="whitespace-pre-wrap">${text}</p>`, text.slice(0, 9)).toBe(true);
  }
});

import type { Token } from "markdown-it";
import { createElement, Fragment, memo, type ReactNode } from "react";
import { cn } from "./cn";
import { CodeBlock } from "./code-block";
import { parseMarkdown } from "./parse-markdown";

/** Text from an agent or a person. Raw HTML stays text; only web and mail links work; nothing is fetched. */
export const Markdown = memo(function Markdown(props: { children: string; className?: string }): ReactNode {
  const { children: text, className } = props;
  const tokens = parseMarkdown(text);
  return (
    <div className={cn("prose min-w-0", className)}>
      {tokens ? render(tokens.values()) : <p className="whitespace-pre-wrap">{text}</p>}
    </div>
  );
});

/** Takes tokens up to the one that closes the element that they are in. */
function render(tokens: Iterator<Token>): ReactNode {
  const nodes: ReactNode[] = [];
  for (let next = tokens.next(); !next.done && next.value.nesting >= 0; next = tokens.next()) {
    const token = next.value;
    nodes.push(token.nesting > 0 ? element(token, render(tokens)) : leaf(token));
  }
  return createElement(Fragment, null, ...nodes);
}

function element(token: Token, children: ReactNode): ReactNode {
  // The paragraphs of a tight list are hidden, and so are links in raw HTML.
  if (token.hidden) return children;
  switch (token.type) {
    // A message's headings are not the page's, so they stay out of its outline.
    case "heading_open":
      return <p className="font-semibold">{children}</p>;
    case "link_open":
      return <Link href={String(token.attrGet("href"))}>{children}</Link>;
    case "ordered_list_open":
      return <ol start={Number(token.attrGet("start") ?? 1)}>{children}</ol>;
    case "th_open":
    case "td_open": {
      const textAlign = /left|center|right/.exec(String(token.attrGet("style")))?.[0];
      return createElement(token.tag, { style: { textAlign } }, children);
    }
    default:
      return createElement(token.tag, null, children);
  }
}

function leaf(token: Token): ReactNode {
  switch (token.type) {
    case "inline":
      return render((token.children ?? []).values());
    case "code_inline":
      return <code>{token.content}</code>;
    case "code_block":
    case "fence":
      return <CodeBlock code={token.content.replace(/\n$/, "")} language={/\S+/.exec(token.info)?.[0]} />;
    case "softbreak":
    case "hardbreak":
      return (
        <>
          <br />
          {"\n"}
        </>
      );
    case "hr":
      return <hr />;
    // Loading an image would tell its host that the message was read, and could carry data out in its address.
    case "image":
      return <Link href={String(token.attrGet("src"))}>[image: {token.content || "untitled"}]</Link>;
    default:
      return token.content;
  }
}

function Link({ href, children }: { href: string; children: ReactNode }): ReactNode {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return <span>{children}</span>;
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

import type { ReactNode } from "react";
import ReactMarkdown, { type Components, type ExtraProps } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkGfm from "remark-gfm";
import { CodeBlock } from "./code-block";

const PLUGINS = [remarkGfm, remarkBreaks];

/** A message's headings are not the page's, so they stay out of its outline. */
function Heading({ children }: { children?: ReactNode }): ReactNode {
  return <p className="font-semibold">{children}</p>;
}

function Link({ href, children }: { href?: string | undefined; children?: ReactNode }): ReactNode {
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href)) return <span>{children}</span>;
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

function Fence({ node }: ExtraProps): ReactNode {
  const code = node?.children[0];
  if (code?.type !== "element") return null;
  const text = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
  const language = /language-(\S+)/.exec(String(code.properties.className))?.[1];
  return <CodeBlock code={text.replace(/\n$/, "")} language={language} />;
}

const COMPONENTS: Components = {
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((tag) => [tag, Heading])),
  a: Link,
  pre: Fence,
  // Loading an image would tell its host that the message was read, and could carry data out in its address.
  img: ({ src, alt }) => <Link href={String(src)}>[image: {alt || "untitled"}]</Link>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
};

export default function ParsedMarkdown({ text }: { text: string }): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
      {text}
    </ReactMarkdown>
  );
}

import { memo, type ReactNode, Suspense } from "react";
import { cn } from "./cn";
import { lazyOr } from "./lazy-or";

/** Parsing takes more than linear time on some input, and deep nesting overflows the stack. Such text is shown as it is. */
const MAX_PARSED_LENGTH = 20_000;
const DEEPLY_NESTED = /^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){20}|[*_~[]{100}/m;

/** One line of words, which the parser would leave as it is. Most messages are, and so need no parser. */
const MERE_WORDS = /^(?!.*www\.)\p{L}[\p{L}\p{N} ,.;?!'"()%$-]*$/iu;

function Unparsed({ text }: { text: string }): ReactNode {
  return <p className="whitespace-pre-wrap">{text}</p>;
}

const Parsed = lazyOr(() => import("./parsed-markdown"), Unparsed);

/** Text from an agent or a person. Raw HTML stays text; only web and mail links work; nothing is fetched. */
export const Markdown = memo(function Markdown(props: { children: string; className?: string }): ReactNode {
  const { children: text, className } = props;
  const asItIs = text.length > MAX_PARSED_LENGTH || MERE_WORDS.test(text) || DEEPLY_NESTED.test(text);
  return (
    <div className={cn("prose min-w-0", className)}>
      {asItIs ? (
        <Unparsed text={text} />
      ) : (
        // Unseen, the source still holds about the room that the text will need.
        <Suspense fallback={<p className="invisible whitespace-pre-wrap">{text}</p>}>
          <Parsed text={text} />
        </Suspense>
      )}
    </div>
  );
});

import { useQuery } from "@tanstack/react-query";
import { createLowlight } from "lowlight";
import { memo, type ReactNode } from "react";
import { loadGrammar } from "./load-grammar";

const lowlight = createLowlight();
const MAX_LENGTH = 20_000;

type Piece = ReturnType<typeof lowlight.highlight>["children"][number];

async function register(language: string): Promise<null> {
  const grammar = await loadGrammar(language);
  if (grammar) lowlight.register(language, grammar);
  return null;
}

function render(piece: Piece, index: number): ReactNode {
  if (piece.type !== "element") return piece.type === "text" && piece.value;
  return (
    <span key={index} className={[piece.properties.className].flat().join(" ")}>
      {piece.children.map(render)}
    </span>
  );
}

/** Until its language has loaded, the code is shown without colours, in the same place. */
export default memo(function Highlighted({ code, language }: { code: string; language: string }): ReactNode {
  const name = language.toLowerCase();
  const { isSuccess } = useQuery({
    queryKey: ["code grammar", name],
    queryFn: () => register(name),
    staleTime: "static",
  });
  if (code.length > MAX_LENGTH || !isSuccess || !lowlight.registered(name)) return code;
  return lowlight.highlight(name, code).children.map(render);
});

import type { LanguageFn } from "highlight.js";

type LoadGrammar = () => Promise<{ default: LanguageFn }>;

/** Each language's names and file extensions. A grammar lists them too, but only once it has been loaded. */
const GRAMMARS: readonly [names: string, load: LoadGrammar][] = [
  ["arduino ino", () => import("highlight.js/lib/languages/arduino")],
  ["bash sh zsh", () => import("highlight.js/lib/languages/bash")],
  ["c h", () => import("highlight.js/lib/languages/c")],
  ["cpp cc c++ h++ hpp hh hxx cxx", () => import("highlight.js/lib/languages/cpp")],
  ["csharp cs c#", () => import("highlight.js/lib/languages/csharp")],
  ["css", () => import("highlight.js/lib/languages/css")],
  ["diff patch", () => import("highlight.js/lib/languages/diff")],
  ["go golang", () => import("highlight.js/lib/languages/go")],
  ["graphql gql", () => import("highlight.js/lib/languages/graphql")],
  ["ini toml", () => import("highlight.js/lib/languages/ini")],
  ["java jsp", () => import("highlight.js/lib/languages/java")],
  ["javascript js jsx mjs cjs", () => import("highlight.js/lib/languages/javascript")],
  ["json jsonc json5", () => import("highlight.js/lib/languages/json")],
  ["kotlin kt kts", () => import("highlight.js/lib/languages/kotlin")],
  ["less", () => import("highlight.js/lib/languages/less")],
  ["lua pluto", () => import("highlight.js/lib/languages/lua")],
  ["makefile mk mak make", () => import("highlight.js/lib/languages/makefile")],
  ["markdown md mkdown mkd", () => import("highlight.js/lib/languages/markdown")],
  ["objectivec mm objc obj-c obj-c++ objective-c++", () => import("highlight.js/lib/languages/objectivec")],
  ["perl pl pm", () => import("highlight.js/lib/languages/perl")],
  ["php", () => import("highlight.js/lib/languages/php")],
  ["php-template", () => import("highlight.js/lib/languages/php-template")],
  ["plaintext text txt", () => import("highlight.js/lib/languages/plaintext")],
  ["python py gyp ipython", () => import("highlight.js/lib/languages/python")],
  ["python-repl pycon", () => import("highlight.js/lib/languages/python-repl")],
  ["r", () => import("highlight.js/lib/languages/r")],
  ["ruby rb gemspec podspec thor irb", () => import("highlight.js/lib/languages/ruby")],
  ["rust rs", () => import("highlight.js/lib/languages/rust")],
  ["scss", () => import("highlight.js/lib/languages/scss")],
  ["shell console shellsession", () => import("highlight.js/lib/languages/shell")],
  ["sql", () => import("highlight.js/lib/languages/sql")],
  ["swift", () => import("highlight.js/lib/languages/swift")],
  ["typescript ts tsx mts cts", () => import("highlight.js/lib/languages/typescript")],
  ["vbnet vb", () => import("highlight.js/lib/languages/vbnet")],
  ["wasm", () => import("highlight.js/lib/languages/wasm")],
  ["xml html xhtml rss atom xjb xsd xsl plist wsf svg", () => import("highlight.js/lib/languages/xml")],
  ["yaml yml", () => import("highlight.js/lib/languages/yaml")],
];

/** Loads one of highlight.js's common languages, which together are four times the size of the highlighter. */
export async function loadGrammar(language: string): Promise<LanguageFn | undefined> {
  const [, load] = GRAMMARS.find(([names]) => names.split(" ").includes(language.toLowerCase())) ?? [];
  return (await load?.())?.default;
}

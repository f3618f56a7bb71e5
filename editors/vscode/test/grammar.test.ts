// Runs the grammar in VS Code's own tokeniser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import * as oniguruma from "vscode-oniguruma";
import { Registry, parseRawGrammar } from "vscode-textmate";
import { EXTENSION, REPOSITORY } from "./support";

const GRAMMAR = path.join(EXTENSION, "nbasic.tmLanguage.json");

const grammar = new Registry({
  onigLib: oniguruma
    .loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")))
    .then(() => oniguruma),
  loadGrammar: (): Promise<ReturnType<typeof parseRawGrammar>> =>
    Promise.resolve(parseRawGrammar(readFileSync(GRAMMAR, "utf8"), GRAMMAR)),
}).loadGrammar("source.nbasic");

/** The pieces of a line whose scope starts with one of `kinds`. */
async function pieces(line: string, ...kinds: string[]): Promise<string[]> {
  const tokens = (await grammar)?.tokenizeLine(line, null).tokens ?? [];
  const wanted = tokens.filter(({ scopes }) => kinds.some((kind) => scopes.at(-1)?.startsWith(kind)));
  return wanted.map((token) => line.slice(token.startIndex, token.endIndex));
}

void test("every keyword of the interpreter is one piece", async () => {
  const table = readFileSync(path.join(REPOSITORY, "src/basic/token/keywords.rs"), "utf8");
  const words = Array.from(table.matchAll(/0x\w\w \w+ "([A-Z]+[$(]?)"/g), ([, word = ""]) => word);
  assert.ok(words.length > 150);
  for (const word of words) {
    assert.deepEqual(await pieces(word, "keyword", "support", "comment"), [word.replace("(", "")]);
  }
});

void test("keywords are found where N-BASIC finds them", async () => {
  assert.deepEqual(await pieces("10 ifscore=k6then20", "keyword"), ["if", "or", "=", "then"]);
  assert.deepEqual(await pieces("10 A1=&H1F+1.5E3", "constant.numeric"), ["&H1F", "1.5E3"]);
  const line = `10 DATA FOR,"A:B":PRINT"IF'":REM "TO"`;
  assert.deepEqual(await pieces(line, "string", "comment"), [' FOR,"A:B"', `"IF'"`, 'REM "TO"']);
});

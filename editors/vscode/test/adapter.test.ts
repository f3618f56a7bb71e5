// Drives `nbasic dap` with Microsoft's client for testing debug adapters.

import { DebugClient } from "@vscode/debugadapter-testsupport";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, test } from "node:test";
import { NBASIC, REPOSITORY } from "./support";

const BLOCK3 = path.join(REPOSITORY, "programs/block3.bas");
const LAUNCH = { program: BLOCK3, args: ["--headless"] };
const THREAD = { threadId: 1 };

let client: DebugClient;

beforeEach(async () => {
  client = new DebugClient(NBASIC, "dap", "nbasic");
  client.defaultTimeout = 60_000;
  await client.start();
});

afterEach(() => client.stop());

/** The row of block3.bas that has this line. */
function at(number: number): { path: string; line: number } {
  const rows = readFileSync(BLOCK3, "utf8").split("\n");
  return { path: BLOCK3, line: 1 + rows.findIndex((row) => parseInt(row) === number) };
}

async function stopsAfter(request: Promise<unknown>, reason: string, line: number): Promise<void> {
  await Promise.all([request, client.assertStoppedLocation(reason, at(line))]);
}

async function evaluate(expression: string): Promise<string> {
  return (await client.evaluateRequest({ expression, context: "repl" })).body.result;
}

async function scope(name: string): Promise<number> {
  const { scopes } = (await client.scopesRequest({ frameId: 1 })).body;
  return scopes.find((it) => it.name === name)?.variablesReference ?? assert.fail(name);
}

void test("a breakpoint is hit, and stepping back brings the block back", async () => {
  await client.hitBreakpoint(LAUNCH, at(310));
  const { stackFrames } = (await client.stackTraceRequest(THREAD)).body;
  assert.deepEqual(
    stackFrames.map((frame) => frame.line),
    [310, 500, 620, 2060].map((line) => at(line).line),
  );
  const block = await evaluate("HT");
  await stopsAfter(client.nextRequest(THREAD), "step", 310);
  assert.equal(await evaluate("MP(X,Y)"), "0");
  await stopsAfter(client.stepBackRequest(THREAD), "step", 310);
  assert.equal(await evaluate("MP(X,Y)"), block);
  await stopsAfter(client.stepOutRequest(THREAD), "step", 500);
  await stopsAfter(client.reverseContinueRequest(THREAD), "breakpoint", 310);
  assert.match(await evaluate("why MP(X,Y)"), /^changed at 210:1/);
});

void test("a variable can be set and watched", async () => {
  await client.hitBreakpoint(LAUNCH, at(1310));
  const variablesReference = await scope("Variables");
  const { variables } = (await client.variablesRequest({ variablesReference })).body;
  assert.equal(variables.find((it) => it.name === "BC")?.value, "32");
  await client.setVariableRequest({ variablesReference, name: "SC", value: "500" });
  const { dataId } = (await client.dataBreakpointInfoRequest({ variablesReference, name: "SC" })).body;
  assert.ok(dataId);
  await client.setDataBreakpointsRequest({ breakpoints: [{ dataId }] });
  await stopsAfter(client.continueRequest(THREAD), "data breakpoint", 620);
  assert.equal(await evaluate("SC"), "510");
});

void test("a condition picks one pass, and the program then runs to its end", async () => {
  const entry = Promise.all([client.configurationSequence(), client.launch({ ...LAUNCH, stopOnEntry: true })]);
  await stopsAfter(entry, "entry", 10);
  const breakpoints = [{ line: at(1230).line, condition: "HN=20" }];
  await client.setBreakpointsRequest({ source: { path: BLOCK3 }, breakpoints });
  await stopsAfter(client.continueRequest(THREAD), "breakpoint", 1230);
  assert.equal(await evaluate("BC"), "10");
  let printed = "";
  client.on("output", (event: { body: { output: string } }) => (printed += event.body.output));
  await Promise.all([client.continueRequest(THREAD), client.waitForEvent("terminated")]);
  assert.match(printed, /CLEAR!$/);
});

void test("an unknown request is refused, and the adapter goes on", async () => {
  await assert.rejects(client.send("dance"), /unknown request "dance"/);
  assert.equal((await client.initializeRequest()).body?.supportsStepBack, true);
});

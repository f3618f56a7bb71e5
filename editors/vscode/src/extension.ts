// Joins VS Code to the nbasic program: `nbasic check` on save, and `nbasic dap` for F5.

import * as vscode from "vscode";
import { check, type Finding } from "./check";

const LANGUAGE = "nbasic";

/** A name, with its subscripts if they have no brackets of their own. */
const VARIABLE = /[A-Za-z][A-Za-z0-9]*[$%!#]?(\([^()]*\))?/g;

export function activate(context: vscode.ExtensionContext): void {
  const checker = new Checker();
  const refresh = (document: vscode.TextDocument): void => void checker.refresh(document);
  context.subscriptions.push(
    checker.diagnostics,
    vscode.workspace.onDidOpenTextDocument(refresh),
    vscode.workspace.onDidSaveTextDocument(refresh),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => {
      checker.forget(uri);
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(LANGUAGE)) vscode.workspace.textDocuments.forEach(refresh);
    }),
    vscode.debug.registerDebugConfigurationProvider(LANGUAGE, { resolveDebugConfiguration }),
    vscode.debug.registerDebugAdapterDescriptorFactory(LANGUAGE, { createDebugAdapterDescriptor }),
    vscode.languages.registerEvaluatableExpressionProvider(LANGUAGE, { provideEvaluatableExpression }),
  );
  vscode.workspace.textDocuments.forEach(refresh);
}

function executable(): string {
  return vscode.workspace.getConfiguration(LANGUAGE).get("path", "nbasic");
}

function encodingOptions(scope: vscode.Uri | undefined): string[] {
  const label = vscode.workspace.getConfiguration(LANGUAGE, scope).get<string>("encoding");
  return label ? ["--encoding", label] : [];
}

class Checker {
  readonly diagnostics = vscode.languages.createDiagnosticCollection(LANGUAGE);
  /** The latest check of each file, since an earlier one may finish after it. */
  private readonly latest = new Map<string, Promise<Finding[]>>();
  /** The program that could not be run, which the user is told of only once. */
  private broken?: string;

  async refresh(document: vscode.TextDocument): Promise<void> {
    const { uri } = document;
    if (document.languageId !== LANGUAGE || uri.scheme !== "file") return;
    const nbasic = executable();
    const run = check(nbasic, uri.fsPath, encodingOptions(uri));
    this.latest.set(uri.toString(), run);
    try {
      const findings = await run;
      if (this.latest.get(uri.toString()) !== run) return;
      const isBlank = document.getText().trim() === "";
      this.diagnostics.set(uri, isBlank ? [] : findings.map((it) => diagnostic(document, it)));
    } catch (error) {
      if (this.broken === nbasic) return;
      this.broken = nbasic;
      const advice = "Install nbasic, or give its path in the setting nbasic.path.";
      await vscode.window.showErrorMessage(`${advice} (${String(error)})`);
    }
  }

  forget(uri: vscode.Uri): void {
    this.latest.delete(uri.toString());
    this.diagnostics.delete(uri);
  }
}

function diagnostic(document: vscode.TextDocument, finding: Finding): vscode.Diagnostic {
  const { lineNumber, text } = document.lineAt(Math.min(finding.row, document.lineCount) - 1);
  // nbasic counts characters, and VS Code units of UTF-16.
  const at = (column: number): number => Array.from(text).slice(0, column - 1).join("").length;
  const range = new vscode.Range(lineNumber, at(finding.column), lineNumber, at(finding.end_column));
  const { Error, Warning } = vscode.DiagnosticSeverity;
  const severity = finding.severity === "error" ? Error : Warning;
  const shown = new vscode.Diagnostic(range, `${finding.message}\n${finding.advice}`, severity);
  shown.source = LANGUAGE;
  return shown;
}

/** With no launch.json, F5 debugs the file in front. */
function resolveDebugConfiguration(
  folder: vscode.WorkspaceFolder | undefined,
  given: Partial<vscode.DebugConfiguration>,
): vscode.DebugConfiguration {
  const usual = { type: LANGUAGE, request: "launch", name: "N-BASIC", program: "${file}" };
  const args = (given.args ?? []) as string[];
  const hasEncoding = args.some((word) => word.startsWith("--encoding"));
  return { ...usual, ...given, args: hasEncoding ? args : [...args, ...encodingOptions(folder?.uri)] };
}

function createDebugAdapterDescriptor(session: vscode.DebugSession): vscode.DebugAdapterDescriptor {
  const cwd = session.workspaceFolder?.uri.fsPath;
  return new vscode.DebugAdapterExecutable(executable(), ["dap"], { cwd });
}

/** What to show under the pointer: an element when on its array's name, else the bare name. */
function provideEvaluatableExpression(
  document: vscode.TextDocument,
  position: vscode.Position,
): vscode.EvaluatableExpression | undefined {
  const word = document.getWordRangeAtPosition(position);
  if (!word) return undefined;
  const [found] = document.lineAt(position).text.slice(word.start.character).matchAll(VARIABLE);
  if (found?.index !== 0) return undefined;
  return new vscode.EvaluatableExpression(word.with({ end: word.start.translate(0, found[0].length) }));
}

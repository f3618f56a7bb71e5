// Runs `nbasic check` on a file.

import { execFile } from "node:child_process";

/** The fields of `nbasic check --json` that an editor needs. Rows and columns count from 1. */
export interface Finding {
  row: number;
  column: number;
  end_column: number;
  severity: "error" | "warning";
  message: string;
  advice: string;
}

const CANNOT_LOAD = 2;
const LONGEST_OUTPUT = 64 << 20;

/** Rejects only if `nbasic` cannot be run. A file that it cannot load is one finding. */
export function check(nbasic: string, file: string, options: string[]): Promise<Finding[]> {
  return new Promise((resolve, reject) => {
    const words = ["check", "--json", ...options, "--", file];
    execFile(nbasic, words, { maxBuffer: LONGEST_OUTPUT }, (failure, stdout, stderr) => {
      if (failure?.code === CANNOT_LOAD) {
        resolve([refusal(file, stderr)]);
        return;
      }
      try {
        resolve(JSON.parse(stdout) as Finding[]);
      } catch {
        reject(new Error(failure?.message ?? "it did not answer as nbasic does"));
      }
    });
  });
}

/** The last message that names the file has the form `nbasic: FILE[:ROW[:COLUMN]]: cause`. */
function refusal(file: string, stderr: string): Finding {
  const rest = stderr.split(`nbasic: ${file}`).at(-1) ?? "";
  const [, row = "1", column, message = rest] = /^(?::(\d+))?(?::(\d+))?: (.*)/.exec(rest) ?? [];
  return {
    row: Number(row),
    column: Number(column ?? 1),
    end_column: column === undefined ? Infinity : Number(column) + 1,
    severity: "error",
    message: message.trim(),
    advice: "Until this is mended, nothing else can be checked.",
  };
}

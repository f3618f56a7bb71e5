import path from "node:path";

/** The extension's folder, seen from the compiled tests in `out/test`. */
export const EXTENSION = path.resolve(__dirname, "../..");
export const REPOSITORY = path.resolve(EXTENSION, "../..");

/** The binary under test. */
export const NBASIC = process.env.NBASIC ?? path.join(REPOSITORY, "target/debug/nbasic");

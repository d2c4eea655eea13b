import { build } from "esbuild";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import * as path from "node:path";

/**
 * Writes the extension as one file, the script of its pages, and the licences of the packages that went into it.
 * @param {string} extension
 * @param {string} dist
 */
export async function bundle(extension, dist) {
  const { metafile } = await build({
    absWorkingDir: extension,
    entryPoints: ["src/extension.ts"],
    outdir: dist,
    bundle: true,
    minify: true,
    metafile: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  await build({
    absWorkingDir: extension,
    entryPoints: ["src/webview/page.ts"],
    outdir: dist,
    bundle: true,
    minify: true,
  });
  const packages = Object.keys(metafile.inputs).flatMap(
    (input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [],
  );
  const notices = [...new Set(packages)].sort().map((name) => {
    const folder = path.join(extension, name);
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${name} has no licence file.`);
    return `== ${path.basename(name)}\n\n${readFileSync(path.join(folder, licence), "utf8")}`;
  });
  writeFileSync(path.join(dist, "THIRD-PARTY-NOTICES.txt"), notices.join("\n"));
}

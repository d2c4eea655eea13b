import { writeFileSync } from "node:fs";
import { files } from "./grammars.js";

for (const { name, text } of files) writeFileSync(new URL(name, import.meta.url), text);

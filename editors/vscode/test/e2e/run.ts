import * as path from "node:path";
import { deskSteps } from "./desk";
import { withVsCode } from "./host";
import { repositorySteps } from "./repository";
import { steps } from "./steps";

const picture = path.join(__dirname, "failure.png");

withVsCode(async (code) => {
  for (const [name, step] of Object.entries({ ...steps, ...repositorySteps, ...deskSteps })) {
    try {
      await step(code);
    } catch (error) {
      console.error(`FAILED ${name}`);
      await code.page.screenshot({ path: picture });
      console.error(`The window is pictured in ${picture}`);
      throw error;
    }
    console.log(`ok ${name}`);
  }
}).catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});

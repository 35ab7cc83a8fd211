// `npm run screenshot` takes the picture in the docs.

import { openPlayground, scrub } from "./browser.js";

const { page, faults, close } = await openPlayground(1360, 765);
await page.getByRole("button", { name: "Surf" }).dispatchEvent("click");
await scrub(page, 0.5);
await page.locator("#scrubber").blur();
await page.screenshot({ path: "../../docs/playground.png" });
await close();
if (faults.length > 0) throw new Error(faults.join("\n"));

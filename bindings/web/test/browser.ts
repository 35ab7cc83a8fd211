// The built playground, served on loopback and opened in headless Chromium.

import { chromium, type Page } from "playwright-core";
import { preview } from "vite";

export interface Playground {
  page: Page;
  /** Errors in the page, and anything that it tried to fetch from elsewhere. */
  faults: string[];
  close(): Promise<void>;
}

/** Uses the browser at `$CHROMIUM`, or else an installed Chrome. */
export async function openPlayground(width: number, height: number): Promise<Playground> {
  const executablePath = process.env.CHROMIUM;
  const browser = await chromium.launch({
    ...(executablePath ? { executablePath } : { channel: "chrome" }),
    args: ["--disable-quic", "--enable-unsafe-swiftshader"],
  });
  const server = await preview({ root: "playground", preview: { host: "127.0.0.1", port: 0 } });
  const address = server.resolvedUrls?.local[0] ?? "";
  const page = await browser.newPage({ viewport: { width, height } });
  const faults: string[] = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  await page.goto(address);
  await page.waitForSelector("#demos button");
  const close = async () => {
    await browser.close();
    await server.close();
  };
  return { page, faults, close };
}

/** Moves the scrubber to a share of the replay. */
export async function scrub(page: Page, share: number): Promise<void> {
  await nextFrame(page);
  const ticks = Number(await page.getAttribute("#scrubber", "max"));
  await page.fill("#scrubber", `${Math.round(ticks * share)}`);
  await nextFrame(page);
}

export async function nextFrame(page: Page): Promise<void> {
  await page.evaluate(() => new Promise(requestAnimationFrame));
}

// The package's entry in browsers and bundlers.

import init from "./engine.js";

await init();

export * from "./engine.js";

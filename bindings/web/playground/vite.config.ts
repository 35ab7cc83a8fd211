import { defineConfig } from "vite";

export default defineConfig({
  // The built files work from any folder of any static server.
  base: "./",
  build: { chunkSizeWarningLimit: 1000 },
});

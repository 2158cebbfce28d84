import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let a proxy put the app under a path of its own.
  base: "./",
  logLevel: "warn",
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    modulePreload: false,
    license: { fileName: "licenses.md" },
  },
});

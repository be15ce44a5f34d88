import { defineConfig } from "vite";

// The two workers of a static site. `foible site` finds them, and the files of public/, in site/.
const WORKERS = { worker: "src/worker/main.ts", offline: "src/worker/offline.ts" };

export default defineConfig({
  // A site may lie under any path.
  base: "./",
  build: {
    modulePreload: false,
    // The page and the code share the icon. Whether it is inlined would otherwise differ from build to build.
    assetsInlineLimit: 0,
    license: { fileName: "site/licences.md" },
    rolldownOptions: {
      input: { index: "index.html", ...WORKERS },
      output: { entryFileNames: ({ name }) => (name in WORKERS ? "site/[name].js" : "assets/[name]-[hash].js") },
    },
  },
  // `npm run dev` reloads on each change, and passes the routes on to a running `foible serve`.
  server: { proxy: { "/api": { target: "http://127.0.0.1:7364", changeOrigin: false } } },
});

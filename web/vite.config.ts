import { defineConfig } from "vite";

// `npm run dev` reloads on each change, and passes the routes on to a running `foible serve`.
export default defineConfig({
  // The page and the code share the icon. Whether it is inlined would otherwise differ from build to build.
  build: { modulePreload: false, assetsInlineLimit: 0 },
  server: { proxy: { "/api": { target: "http://127.0.0.1:7364", changeOrigin: false } } },
});

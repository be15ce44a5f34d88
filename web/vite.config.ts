import { defineConfig } from "vite";

// `npm run dev` reloads on each change, and passes the routes on to a running `foible serve`.
export default defineConfig({
  build: { modulePreload: false },
  server: { proxy: { "/api": { target: "http://127.0.0.1:7364", changeOrigin: false } } },
});

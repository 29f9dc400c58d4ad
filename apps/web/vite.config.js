const LOOPBACK = "127.0.0.1";
const LARGEST_CHUNK_KILOBYTES = 1000; // three.js alone is over Vite's usual 500.

export default {
  base: "./", // So that the files work in any folder of any host.
  build: { target: "es2022", assetsInlineLimit: 0, chunkSizeWarningLimit: LARGEST_CHUNK_KILOBYTES },
  worker: { format: "es" },
  server: { host: LOOPBACK },
  preview: { host: LOOPBACK },
};

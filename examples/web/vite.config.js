export default {
  base: "./",
  build: { target: "es2022", chunkSizeWarningLimit: 2000, rollupOptions: { input: ["phaser/index.html", "ink/index.html"] } },
  // Otherwise Vite's development server moves thorp's script away from its worker and its WebAssembly.
  optimizeDeps: { exclude: ["thorp"] },
  server: { host: "127.0.0.1" },
};

/** Vite bundles the file, and gives a class that starts it as a worker. */
declare module "*?worker&inline" {
  const InlineWorker: new () => Worker;
  export default InlineWorker;
}

// The build puts the gzipped WebAssembly here, in base64. So the package is plain JavaScript, with
// no file for a bundler to copy or a server to give a type.
declare module "core.wasm.gz" {
  const base64: string;
  export default base64;
}

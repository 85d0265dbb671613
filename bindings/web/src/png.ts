// Has the browser decode a PNG file to just the pixels that acc's own loader would give.

const SIGNATURE_SIZE = 8;
const CHUNK_OVERHEAD = 12; // its length, type and checksum

/**
 * A browser would apply a colour profile, a gamma or an EXIF orientation, and not every one obeys
 * the options against that. So it gets only the chunks that hold pixels.
 */
function withPixelsOnly(file: Uint8Array<ArrayBuffer>): Blob {
  const view = new DataView(file.buffer, file.byteOffset);
  const parts = [file.subarray(0, SIGNATURE_SIZE)];
  for (let start = SIGNATURE_SIZE, end; start + CHUNK_OVERHEAD <= file.length; start = end) {
    end = start + CHUNK_OVERHEAD + view.getUint32(start);
    const type = String.fromCharCode(...file.subarray(start + 4, start + 8));
    if (/IHDR|PLTE|tRNS|IDAT|IEND/.test(type)) parts.push(file.subarray(start, end));
    if (type === "IEND" && end <= file.length) return new Blob(parts);
  }
  throw new Error("this is not a whole PNG file");
}

/** Alpha stays straight, since browsers round in different ways when they premultiply. */
export function decodePng(file: Uint8Array<ArrayBuffer>): Promise<ImageBitmap> {
  return createImageBitmap(withPixelsOnly(file), {
    premultiplyAlpha: "none",
    colorSpaceConversion: "none",
  });
}

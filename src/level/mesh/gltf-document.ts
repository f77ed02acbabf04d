import { BufferUtils, type Document, type GLTF, Logger, PlatformIO } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMeshQuantization,
  KHRNodeVisibility,
} from '@gltf-transform/extensions';
import { InputError } from '../../core/errors.ts';
import { checkTriangleCount } from '../limits.ts';
import type { ReadFile } from './part.ts';

/** Extensions that change only how a model looks or answers a pointer, so that a file may require them and still be read without. */
const COSMETIC = /_(materials?|texture|lights?|animation|xmp)_|_(selectability|hoverability|interactivity)$/;

/** Reads one file from memory. What that refers to comes back empty: textures are never needed, and buffers are read after. */
class MemoryIO extends PlatformIO {
  private readonly bytes: Uint8Array<ArrayBuffer>;

  constructor(bytes: Uint8Array) {
    super();
    this.bytes = new Uint8Array(bytes);
  }

  protected readURI(uri: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: 'text'): Promise<string>;
  protected async readURI(uri: string): Promise<Uint8Array<ArrayBuffer> | string> {
    return uri === '' ? this.bytes : new Uint8Array();
  }

  protected resolve(_base: string, path: string): string {
    return path;
  }

  protected dirname(): string {
    return '';
  }
}

function pathBeside(file: string, uri: string): string {
  const path = decodeURIComponent(uri).replaceAll('\\', '/');
  if (/^([a-z][a-z\d+.-]*:|\/)/i.test(path) || path.split('/').includes('..')) {
    throw new InputError(`${file} refers to "${uri}". A mesh may refer only to files in its own folder or below it.`);
  }
  return file.replace(/[^/\\]*$/, '') + path;
}

function keepOnlyGeometry(json: GLTF.IGLTF): void {
  json.images = json.textures = json.materials = json.animations = undefined;
  json.extensionsRequired = json.extensionsRequired?.filter((name) => !COSMETIC.test(name));
  for (const primitive of json.meshes?.flatMap((mesh) => mesh.primitives) ?? []) primitive.material = undefined;
}

/** The Khronos extension is the older one with more encodings. The decoder knows them, and the reader only the old name. */
function renameMeshopt(json: GLTF.IGLTF): void {
  const [newer, older] = ['KHR_meshopt_compression', EXTMeshoptCompression.EXTENSION_NAME];
  for (const list of ['extensionsUsed', 'extensionsRequired'] as const) {
    json[list] = json[list]?.map((name) => (name === newer ? older : name));
  }
  for (const { extensions } of [...(json.buffers ?? []), ...(json.bufferViews ?? [])]) {
    if (extensions?.[newer]) extensions[older] = extensions[newer];
  }
}

async function loadDecoders(used: string[] = []): Promise<Record<string, unknown>> {
  const decoders: Record<string, unknown> = {};
  if (used.includes(EXTMeshoptCompression.EXTENSION_NAME)) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    decoders['meshopt.decoder'] = MeshoptDecoder;
  }
  if (used.includes(KHRDracoMeshCompression.EXTENSION_NAME)) {
    const { default: draco } = await import('draco3dgltf');
    // Vite, which builds every bundle, inlines the decoder. Run straight from the source, it finds its own file.
    const inlined =
      import.meta.env && (await import('../../../node_modules/draco3dgltf/draco_decoder_gltf.wasm?url&inline'));
    const wasmBinary = inlined && BufferUtils.createBufferFromDataURI(inlined.default);
    decoders['draco3d.decoder'] = await draco.createDecoderModule({ wasmBinary });
  }
  return decoders;
}

/** Decodes the geometry of a .glb or .gltf file. */
export async function readDocument(file: string, bytes: Uint8Array, read: ReadFile): Promise<Document> {
  const io = new MemoryIO(bytes)
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions([
      EXTMeshGPUInstancing,
      EXTMeshoptCompression,
      KHRDracoMeshCompression,
      KHRMeshQuantization,
      KHRNodeVisibility,
    ]);
  const { json, resources } = await io.readAsJSON('');
  keepOnlyGeometry(json);
  renameMeshopt(json);
  for (const { count } of json.accessors ?? []) checkTriangleCount(file, count / 3);
  for (const { uri } of json.buffers ?? []) {
    if (uri && resources[uri].length === 0) resources[uri] = new Uint8Array(await read(pathBeside(file, uri)));
  }
  json.buffers?.forEach(({ uri, byteLength }, index) => {
    const data = resources[uri ?? (index === 0 ? '@glb.bin' : '')];
    if (data && data.length < byteLength)
      throw new Error(`buffer ${index} is cut short at ${data.length} of ${byteLength} bytes`);
  });
  return io.registerDependencies(await loadDecoders(json.extensionsUsed)).readJSON({ json, resources });
}

// A one-layer Llama with random weights and a vocabulary of bytes, in GGUF version 3.
import { createHash } from 'node:crypto';

const [WIDTH, HIDDEN, ALIGNMENT] = [64, 128, 32];

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (value: number) => Buffer.from(Float32Array.of(value).buffer);
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);

// Each value follows the number of its type.
const count = (value: number) => [u32(4), u32(value)];
const real = (value: number) => [u32(6), f32(value)];
const string = (value: string) => [u32(8), text(value)];
const array = (type: number, items: Buffer[]) => [u32(9), u32(type), u64(items.length), ...items];

const [NORMAL, UNKNOWN, CONTROL, BYTE] = [1, 2, 3, 6];
const TOKENS = [
  { piece: '<unk>', type: UNKNOWN },
  { piece: '<s>', type: CONTROL },
  { piece: '</s>', type: CONTROL },
  ...Array.from({ length: 256 }, (_, byte) => {
    return { piece: `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`, type: BYTE };
  }),
  { piece: '▁', type: NORMAL },
];

const METADATA = Object.entries({
  'general.architecture': string('llama'),
  'llama.context_length': count(8192),
  'llama.embedding_length': count(WIDTH),
  'llama.feed_forward_length': count(HIDDEN),
  'llama.block_count': count(1),
  'llama.attention.head_count': count(1),
  'llama.attention.layer_norm_rms_epsilon': real(1e-5),
  'tokenizer.ggml.model': string('llama'),
  'tokenizer.ggml.tokens': array(
    8,
    TOKENS.map(({ piece }) => text(piece)),
  ),
  'tokenizer.ggml.token_type': array(
    5,
    TOKENS.map(({ type }) => u32(type)),
  ),
});

const SHAPES = Object.entries({
  token_embd: [WIDTH, TOKENS.length],
  output_norm: [WIDTH],
  output: [WIDTH, TOKENS.length],
  'blk.0.attn_norm': [WIDTH],
  'blk.0.attn_q': [WIDTH, WIDTH],
  'blk.0.attn_k': [WIDTH, WIDTH],
  'blk.0.attn_v': [WIDTH, WIDTH],
  'blk.0.attn_output': [WIDTH, WIDTH],
  'blk.0.ffn_norm': [WIDTH],
  'blk.0.ffn_gate': [WIDTH, HIDDEN],
  'blk.0.ffn_up': [WIDTH, HIDDEN],
  'blk.0.ffn_down': [HIDDEN, WIDTH],
});

/** The same for a name every time. Each is a multiple of the alignment long. */
function weights(name: string, shape: number[]): Buffer {
  const outputLength = shape.reduce((product, size) => product * size);
  const noise = createHash('shake128', { outputLength }).update(name).digest();
  return Buffer.from(Float32Array.from(noise, (byte) => (byte - 128) / 1000).buffer);
}

export function tinyModel(): Buffer {
  const head = [Buffer.from('GGUF'), u32(3), u64(SHAPES.length), u64(METADATA.length)];
  for (const [key, value] of METADATA) head.push(text(key), ...value);
  let data = Buffer.alloc(0);
  for (const [name, shape] of SHAPES) {
    head.push(
      text(`${name}.weight`),
      u32(shape.length),
      ...shape.map(u64),
      u32(0),
      u64(data.length),
    );
    data = Buffer.concat([data, weights(name, shape)]);
  }
  const length = Math.ceil(Buffer.concat(head).length / ALIGNMENT) * ALIGNMENT;
  return Buffer.concat([Buffer.concat(head, length), data]);
}

// Streams live in memory, so Flush and Dispose have nothing to do.
'use strict';

(function ({ importNamespace, fail, type, constants, expect, text, instance, whole, bytes, Task }) {
  const { Encoding } = importNamespace('System.Text');
  const MAX_LENGTH = 2 ** 31 - 1;

  const Disposable = type(class Disposable {
    Close() {}
    Dispose() {}
  });

  const MemoryStream = type(class MemoryStream extends Disposable {
    #buffer;
    #length;
    #position = 0;

    // A number is a capacity.
    constructor(content = []) {
      super();
      this.#buffer = bytes(typeof content === 'number' ? [] : content, 'the content of a MemoryStream');
      this.#length = this.#buffer.length;
    }

    get Length() { return this.#length; }
    get Position() { return this.#position; }
    set Position(position) { this.#position = whole(position, 'the position', MAX_LENGTH); }

    Seek(offset, origin) {
      this.Position = [0, this.#position, this.#length][whole(origin, 'the SeekOrigin', 2)] + offset;
      return this.#position;
    }

    Write(source, offset = 0, count = undefined) {
      const part = range(bytes(source, 'what Write writes'), offset, count);
      const end = this.#position + part.length;
      if (end > this.#buffer.length) {
        const larger = new Uint8Array(Math.max(end, this.#buffer.length * 2));
        larger.set(this.#buffer);
        this.#buffer = larger;
      }
      this.#buffer.set(part, this.#position);
      this.#position = end;
      this.#length = Math.max(this.#length, end);
    }

    Read(target, offset = 0, count = undefined) {
      const part = range(instance(target, Uint8Array, 'what Read fills'), offset, count);
      const taken = this.#take(part.length);
      part.set(taken);
      return taken.length;
    }

    CopyTo(target) { instance(target, MemoryStream, 'the target').Write(this.#take(this.#length)); }
    ToArray() { return bytes(this.#buffer.subarray(0, this.#length)); }
    Flush() {}

    // The bytes from the position on. For the other libraries.
    readToEnd() { return this.#take(this.#length).slice(); }

    // As readToEnd, for sending: a stream that was not rewound would arrive empty without a word.
    readUnread() {
      return this.#length > 0 && this.#position >= this.#length
        ? fail('the stream is at its end; rewind it with Seek(0, SeekOrigin.Begin)') : this.readToEnd();
    }

    #take(count) {
      const taken = this.#buffer.subarray(this.#position, Math.min(this.#position + count, this.#length));
      this.#position += taken.length;
      return taken;
    }
  });

  function range(all, offset, count) {
    const left = all.length - whole(offset, 'the offset', all.length);
    return all.subarray(offset, offset + whole(count ?? left, 'the count', left));
  }

  const StringReader = type(class StringReader extends Disposable {
    #source;
    #text;
    #at = 0;

    constructor(source) {
      super();
      this.#source = typeof source === 'function' ? source : () => text(source, 'what a StringReader reads');
    }

    get EndOfStream() { return this.#at >= this.#all().length; }

    ReadLine() {
      if (this.EndOfStream) {
        return null;
      }
      const line = Object.assign(/([^\r\n]*)(?:\r\n?|\n|$)/y, { lastIndex: this.#at }).exec(this.#text);
      this.#at += line[0].length;
      return line[1];
    }

    ReadToEnd() {
      const rest = this.#all().slice(this.#at);
      this.#at = this.#text.length;
      return rest;
    }

    ReadLineAsync() { return new Task(this.ReadLine()); }
    ReadToEndAsync() { return new Task(this.ReadToEnd()); }

    // Not before the first read, since a script may fill or rewind the stream after it has made the reader.
    #all() { return this.#text ??= this.#source(); }
  });

  function opened(stream, encoding) {
    expect(stream instanceof MemoryStream, stream, 'the stream', 'a MemoryStream (for a file, use Starfish.ReadFile or WriteFile)');
    return instance(encoding, Encoding, 'the encoding');
  }

  const StreamReader = type(class StreamReader extends StringReader {
    constructor(stream, encoding = Encoding.UTF8) {
      opened(stream, encoding);
      super(() => encoding.GetString(stream.readToEnd()).replace(/^\uFEFF/, ''));
    }
  });

  const TextWriter = type(class TextWriter extends Disposable {
    #sink;

    constructor(sink) {
      super();
      this.#sink = sink;
    }

    Write(value, ...others) { this.#sink(others.length ? fail('Write takes one argument; use a template') : `${value ?? ''}`); }

    WriteLine(...values) {
      this.Write(...values);
      this.Write(this.NewLine);
    }

    Flush() {}
  }, { NewLine: '\n' });

  const StreamWriter = type(class StreamWriter extends TextWriter {
    constructor(stream, encoding = Encoding.UTF8) {
      opened(stream, encoding);
      super(value => stream.Write(encoding.GetBytes(value)));
    }
  }, { AutoFlush: true });

  const StringWriter = type(class StringWriter extends TextWriter {
    #text = '';

    constructor() { super(value => { this.#text += value; }); }

    ToString() { return this.#text; }
    toString() { return this.#text; }
  });

  const SeekOrigin = constants('SeekOrigin', { Begin: 0, Current: 1, End: 2 });
  return { 'System.IO': { MemoryStream, SeekOrigin, StreamReader, StreamWriter, StringReader, StringWriter } };
})
